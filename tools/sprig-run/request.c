// Reads sprig-run's command line.
#include "tools/sprig-run/request.h"

#include "tools/sprig-run/files.h"
#include "tools/sprig-run/images.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "usage: sprig-run [OPTION...] MODULE.spv [--kernel=NAME] [RANGE] ARGUMENT... [--kernel=...]\n"
    "       sprig-run [--device=TEXT] --write-profile=FILE\n"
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
    "  --write-profile=FILE  Vulkan: describe the device for sprig --device; - is standard output\n"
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
    {"write-profile", required_argument, NULL, 'w'},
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

static Task *add_task(Request *request, const char *kernel) {
  Task *task = APPEND(request->tasks, request->task_count);
  task->launch = (Launch){kernel, .dimensions = 1, .global = {1, 1, 1}, .local = {0, 1, 1}};
  return task;
}

static Task *current_task(Request *request) {
  return request->task_count ? &request->tasks[request->task_count - 1] : add_task(request, NULL);
}

static void parse_range(Launch *launch, int option, char *text) {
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

static Bytes parse_contents(const char *form, const ElementType *type, char *text) {
  if (strcmp(form, "buffer") == 0)
    return parse_values(type, text);
  if (strcmp(form, "zeros") == 0)
    return zero_values(type, parse_positive(text));
  if (strcmp(form, "iota") == 0)
    return iota_values(type, parse_positive(text));
  if (strcmp(form, "file") == 0)
    return file_values(type, text);
  fail("unknown kind of buffer '%s'; see --help", form);
}

static Argument same_buffer(const Task *task, size_t index, const ElementType **type) {
  const Launch *launch = &task->launch;
  if (index >= launch->argument_count || launch->arguments[index].kind != ARGUMENT_BUFFER)
    fail("same:%zu does not name an earlier buffer", index);
  *type = task->outputs[index].type;
  return launch->arguments[index];
}

// Sets `type` for a buffer that has contents.
static Argument parse_argument(const Task *task, char *text, const ElementType **type) {
  size_t index = task->launch.argument_count;
  if (strcmp(text, "null") == 0)
    return (Argument){.kind = ARGUMENT_BUFFER, .owner = index, .is_null = true};
  const char *form = take_field(&text);
  if (strcmp(form, "same") == 0)
    return same_buffer(task, parse_index(text), type);
  if (strcmp(form, "sampler") == 0)
    return (Argument){.kind = ARGUMENT_SAMPLER, .sampler = parse_sampler(text)};
  if (strcmp(form, "local") == 0)
    return (Argument){.kind = ARGUMENT_LOCAL, .bytes.size = parse_positive(text)};
  if (!strchr(text, ':'))
    return (Argument){.kind = ARGUMENT_VALUE, .bytes = parse_values(element_type(form), text)};
  *type = element_type(take_field(&text));
  return (Argument){ARGUMENT_BUFFER, parse_contents(form, *type, text), .owner = index};
}

static void add_positional(Request *request, char *text) {
  if (!request->module_path) {
    request->module_path = text;
    return;
  }
  Task *task = current_task(request);
  size_t index = task->launch.argument_count;
  task->outputs = grow(task->outputs, index, sizeof *task->outputs);
  Argument argument = parse_argument(task, text, &task->outputs[index].type);
  *APPEND(task->launch.arguments, task->launch.argument_count) = argument;
}

// The index of the last argument, which must be a buffer.
static size_t last_buffer(const Launch *launch) {
  size_t count = launch->argument_count;
  if (!count || !has_contents(&launch->arguments[count - 1]))
    fail("--print, --save and --image must follow a buffer");
  return count - 1;
}

static Output *last_output(Request *request) {
  Task *task = current_task(request);
  return &task->outputs[last_buffer(&task->launch)];
}

static void make_image(Launch *launch, char *text) {
  size_t index = last_buffer(launch);
  Argument *buffer = &launch->arguments[index];
  if (buffer->owner != index)
    fail("an image cannot share a buffer");
  buffer->kind = ARGUMENT_IMAGE;
  buffer->image = parse_image(text, buffer->bytes.size);
}

static void add_specialization(Settings *settings, char *text) {
  Specialization *constant = APPEND(settings->specializations, settings->specialization_count);
  constant->id = (uint32_t)parse_index(take_field(&text));
  const ElementType *type = element_type(take_field(&text));
  constant->value = parse_values(type, text);
  if (constant->value.size != type->size)
    fail("a specialization constant takes one value");
}

static void add_variable(Settings *settings, char *text) {
  Variable *variable = APPEND(settings->variables, settings->variable_count);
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
    add_task(request, text);
    break;
  case 'g':
  case 'l':
  case 'o':
    parse_range(&current_task(request)->launch, option, text);
    break;
  case 'p':
    last_output(request)->print = true;
    break;
  case 's':
    last_output(request)->save_path = text;
    break;
  case 'i':
    make_image(&current_task(request)->launch, text);
    break;
  case 'c':
    add_specialization(&request->settings, text);
    break;
  case 'a':
    add_variable(&request->settings, text);
    break;
  case 't':
    request->show_time = true;
    break;
  case 'r':
    request->settings.repeat = parse_positive(text);
    break;
  case 'd':
    request->settings.device = text;
    break;
  case 'n':
    request->show_device = true;
    break;
  case 'v':
    request->settings.validate = true;
    break;
  case 'b':
    request->settings.build_options = text;
    break;
  case 'w':
    request->profile_path = text;
    break;
  case 'h':
    fputs(USAGE, stdout);
    exit(EXIT_SUCCESS);
  default:
    fail("bad option; see --help");
  }
}

Request parse_request(int argc, char **argv) {
  Request request = {.settings = {.device = "", .build_options = "", .repeat = 1}};
  for (int option; (option = getopt_long(argc, argv, "-", OPTIONS, NULL)) != -1;)
    apply_option(&request, option, optarg);
  for (int i = optind; i < argc; i++)
    add_positional(&request, argv[i]);
  if (request.profile_path && (request.module_path || request.task_count))
    fail("--write-profile takes no module and no launch");
  if (!request.module_path && !request.profile_path)
    fail("no module was given; see --help");
  current_task(&request);
  return request;
}

static void free_task(Task *task) {
  Launch *launch = &task->launch;
  for (size_t i = 0; i < launch->argument_count; i++)
    if (launch->arguments[i].kind == ARGUMENT_VALUE || owns_buffer(launch, i))
      free(launch->arguments[i].bytes.data);
  free(launch->arguments);
  free(task->outputs);
}

void free_request(Request *request) {
  Settings *settings = &request->settings;
  for (size_t i = 0; i < request->task_count; i++)
    free_task(&request->tasks[i]);
  for (size_t i = 0; i < settings->specialization_count; i++)
    free(settings->specializations[i].value.data);
  for (size_t i = 0; i < settings->variable_count; i++)
    free(settings->variables[i].value.data);
  free(request->tasks);
  free(settings->specializations);
  free(settings->variables);
}
