// Reads sprig-run's command line.
#include "runtime/request.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "usage: sprig-run [OPTION...] MODULE.spv [--kernel=NAME] [RANGE] ARGUMENT... [--kernel=...]\n"
    "Launches kernels on OpenCL or Vulkan, whichever the module was made for.\n"
    "\n"
    "Each launch:\n"
    "  --kernel=NAME         starts a launch; optional when the module has one kernel\n"
    "  --global=X[,Y[,Z]]    work-items (default 1)\n"
    "  --local=X[,Y[,Z]]     work-items in a group\n"
    "  --offset=X[,Y[,Z]]    the first global id\n"
    "Its arguments, in order:\n"
    "  TYPE:V[,V...]         a scalar or vector; a struct as its bytes\n"
    "  buffer:TYPE:V[,V...]  a buffer of these values\n"
    "  zeros:TYPE:COUNT      a buffer of zeros\n"
    "  iota:TYPE:COUNT       a buffer of 0, 1, 2...\n"
    "  file:TYPE:PATH        a buffer of the file's bytes\n"
    "  same:INDEX            the buffer of an earlier argument, counted from 0\n"
    "  null                  a null pointer in place of a buffer\n"
    "  local:BYTES           work-group memory\n"
    "  sampler:[un]normalized:ADDRESSING:nearest|linear\n"
    "  ADDRESSING is none, clamp_to_edge, clamp, repeat or mirrored_repeat.\n"
    "  TYPE is i8 to i64, u8 to u64, x8 to x64 (hexadecimal), f32 or f64.\n"
    "After a buffer:\n"
    "  --print               print what the kernel left in it\n"
    "  --save=PATH           write that to a file\n"
    "  --image=SHAPE:SIZE:ORDER:CHANNEL\n"
    "                        pass it as the texels of an image, such as 2d:640,480:rgba:float\n"
    "  SHAPE is 1d, 1d_buffer, 1d_array, 2d, 2d_array or 3d. ORDER is r, rg, rgba or depth.\n"
    "  CHANNEL is float, half_float, [su]norm_int8 or 16, or [un]signed_int8, 16 or 32.\n"
    "Options:\n"
    "  --spec=ID:TYPE:V      set a specialization constant\n"
    "  --variable=NAME:TYPE:V[,V...]\n"
    "                        Vulkan: set a program-scope variable before the first launch\n"
    "  --time                print each kernel's time\n"
    "  --repeat=N            run each launch N times from the same data; time the fastest\n"
    "  --device=TEXT         a device whose name contains this (default: a GPU if any)\n"
    "  --show-device         print the device's name\n"
    "  --validate            Vulkan: fail on any report of the validation layers\n"
    "  --build-options=TEXT  OpenCL: options for the driver's compiler\n";

enum { POSITIONAL = 1 };

static const struct option OPTIONS[] = {
    {"kernel", required_argument, NULL, 'k'},
    {"global", required_argument, NULL, 'g'},
    {"local", required_argument, NULL, 'l'},
    {"offset", required_argument, NULL, 'o'},
    {"print", no_argument, NULL, 'p'},
    {"save", required_argument, NULL, 's'},
    {"image", required_argument, NULL, 'i'},
    {"spec", required_argument, NULL, 'c'},
    {"time", no_argument, NULL, 't'},
    {"repeat", required_argument, NULL, 'r'},
    {"device", required_argument, NULL, 'd'},
    {"show-device", no_argument, NULL, 'n'},
    {"validate", no_argument, NULL, 'v'},
    {"build-options", required_argument, NULL, 'b'},
    {"help", no_argument, NULL, 'h'},
    {"variable", required_argument, NULL, 'a'},
    {0},
};

static size_t parse_positive(const char *text) {
  size_t value = parse_count(text, UINT32_MAX);
  if (!value)
    fail("a size or count cannot be 0");
  return value;
}

static size_t parse_index(const char *text) { return parse_count(text, UINT32_MAX); }

// Removes and returns the text before the next colon.
static char *take_field(char **text) {
  char *field = strsep(text, ":");
  if (!*text)
    fail("expected ':' after '%s'; see --help", field);
  return field;
}

static Launch *add_launch(Request *request, const char *kernel) {
  Launch *launch = APPEND(request->launches, request->launch_count);
  *launch = (Launch){.kernel = kernel, .dimensions = 1, .global = {1, 1, 1}, .local = {0, 1, 1}};
  return launch;
}

static Launch *current_launch(Request *request) {
  return request->launch_count ? &request->launches[request->launch_count - 1]
                               : add_launch(request, NULL);
}

static void parse_range(Request *request, int option, char *text) {
  Launch *launch = current_launch(request);
  for (uint32_t d = 0; text; d++) {
    if (d == DIMENSIONS)
      fail("a range has at most three dimensions");
    const char *item = strsep(&text, ",");
    if (option == 'o')
      launch->offset[d] = parse_index(item);
    else
      (option == 'g' ? launch->global : launch->local)[d] = parse_positive(item);
    if (d == launch->dimensions)
      launch->dimensions++;
  }
}

static Bytes file_values(const ElementType *type, const char *path) {
  Bytes bytes = read_file(path);
  if (!bytes.size || bytes.size % type->size)
    fail("%s has %zu bytes, which is not one or more %s", path, bytes.size, type->name);
  return bytes;
}

static Argument parse_buffer(const char *form, char *text, size_t index) {
  Argument buffer = {.kind = ARGUMENT_BUFFER, .owner = index};
  buffer.type = element_type(take_field(&text));
  if (strcmp(form, "buffer") == 0)
    buffer.bytes = parse_values(buffer.type, text);
  else if (strcmp(form, "zeros") == 0)
    buffer.bytes = zero_values(buffer.type, parse_positive(text));
  else if (strcmp(form, "iota") == 0)
    buffer.bytes = iota_values(buffer.type, parse_positive(text));
  else if (strcmp(form, "file") == 0)
    buffer.bytes = file_values(buffer.type, text);
  else
    fail("unknown kind of buffer '%s'; see --help", form);
  return buffer;
}

static Argument same_buffer(const Launch *launch, size_t index) {
  if (index >= launch->argument_count || launch->arguments[index].kind != ARGUMENT_BUFFER)
    fail("same:%zu does not name an earlier buffer", index);
  Argument buffer = launch->arguments[index];
  buffer.print = false;
  buffer.save_path = NULL;
  return buffer;
}

static Argument parse_argument(const Launch *launch, char *text) {
  if (strcmp(text, "null") == 0)
    return (Argument){.kind = ARGUMENT_BUFFER, .owner = launch->argument_count, .is_null = true};
  const char *form = take_field(&text);
  if (strcmp(form, "same") == 0)
    return same_buffer(launch, parse_index(text));
  if (strcmp(form, "sampler") == 0)
    return (Argument){.kind = ARGUMENT_SAMPLER, .sampler = parse_sampler(text)};
  if (strcmp(form, "local") == 0)
    return (Argument){.kind = ARGUMENT_LOCAL, .bytes.size = parse_positive(text)};
  if (strchr(text, ':'))
    return parse_buffer(form, text, launch->argument_count);
  const ElementType *type = element_type(form);
  return (Argument){.kind = ARGUMENT_VALUE, .type = type, .bytes = parse_values(type, text)};
}

static void add_positional(Request *request, char *text) {
  if (!request->module_path) {
    request->module_path = text;
    return;
  }
  Launch *launch = current_launch(request);
  Argument argument = parse_argument(launch, text);
  *APPEND(launch->arguments, launch->argument_count) = argument;
}

static Argument *last_buffer(Request *request) {
  Launch *launch = current_launch(request);
  size_t count = launch->argument_count;
  if (!count || !has_contents(&launch->arguments[count - 1]))
    fail("--print, --save and --image must follow a buffer");
  return &launch->arguments[count - 1];
}

static void make_image(Request *request, char *text) {
  Argument *buffer = last_buffer(request);
  if (buffer->owner + 1 != current_launch(request)->argument_count)
    fail("an image cannot share a buffer");
  buffer->kind = ARGUMENT_IMAGE;
  buffer->image = parse_image(text, buffer->bytes.size);
}

static void add_specialization(Request *request, char *text) {
  Specialization *constant = APPEND(request->specializations, request->specialization_count);
  constant->id = (uint32_t)parse_index(take_field(&text));
  const ElementType *type = element_type(take_field(&text));
  constant->value = parse_values(type, text);
  if (constant->value.size != type->size)
    fail("a specialization constant takes one value");
}

static void add_variable(Request *request, char *text) {
  Variable *variable = APPEND(request->variables, request->variable_count);
  variable->name = take_field(&text);
  const ElementType *type = element_type(take_field(&text));
  variable->value = parse_values(type, text);
}

static void apply_option(Request *request, int option, char *text) {
  switch (option) {
  case POSITIONAL:
    add_positional(request, text);
    break;
  case 'k':
    add_launch(request, text);
    break;
  case 'g':
  case 'l':
  case 'o':
    parse_range(request, option, text);
    break;
  case 'p':
    last_buffer(request)->print = true;
    break;
  case 's':
    last_buffer(request)->save_path = text;
    break;
  case 'i':
    make_image(request, text);
    break;
  case 'c':
    add_specialization(request, text);
    break;
  case 'a':
    add_variable(request, text);
    break;
  case 't':
    request->show_time = true;
    break;
  case 'r':
    request->repeat = parse_positive(text);
    break;
  case 'd':
    request->device = text;
    break;
  case 'n':
    request->show_device = true;
    break;
  case 'v':
    request->validate = true;
    break;
  case 'b':
    request->build_options = text;
    break;
  case 'h':
    fputs(USAGE, stdout);
    exit(EXIT_SUCCESS);
  default:
    fail("bad option; see --help");
  }
}

Request parse_request(int argc, char **argv) {
  Request request = {.device = "", .build_options = "", .repeat = 1};
  for (int option; (option = getopt_long(argc, argv, "-", OPTIONS, NULL)) != -1;)
    apply_option(&request, option, optarg);
  for (int i = optind; i < argc; i++)
    add_positional(&request, argv[i]);
  if (!request.module_path)
    fail("no module was given; see --help");
  current_launch(&request);
  return request;
}
