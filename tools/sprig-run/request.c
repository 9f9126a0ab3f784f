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
    "  named:NAME            the buffer of that --name, as earlier launches left it\n"
    "  null                  a null pointer in place of a buffer\n"
    "  local:BYTES           work-group memory\n"
    "  sampler:[un]normalized:ADDRESSING:nearest|linear\n"
    "  ADDRESSING is none, clamp_to_edge, clamp, repeat or mirrored_repeat.\n"
    "  TYPE is i8 to i64, u8 to u64, x8 to x64 (hexadecimal), f32 or f64.\n"
    "After a buffer:\n"
    "  --print               print what the kernel left in it\n"
    "  --save=PATH           write that to a file\n"
    "  --name=NAME           keep it for later launches\n"
    "  --image=SHAPE:SIZE:ORDER:CHANNEL\n"
    "                        pass it as the texels of an image, such as 2d:640,480:rgba:float\n"
    "  SHAPE is 1d, 1d_buffer, 1d_array, 2d, 2d_array or 3d. ORDER is r, rg, rgba or depth.\n"
    "  CHANNEL is float, half_float, [su]norm_int8 or 16, or [un]signed_int8, 16 or 32.\n"
    "Options:\n"
    "  --spec=ID:TYPE:V      set a specialization constant\n"
    "  --variable=NAME:TYPE:V[,V...]\n"
    "                        set a program-scope variable before the first launch\n"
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
    {"name", required_argument, NULL, 'm'},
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
  task->kernel = kernel;
  task->launch = (SprigLaunch){.dimensions = 1, .global = {1, 1, 1}, .local = {0, 1, 1}};
  return task;
}

static Task *current_task(Request *request) {
  return request->task_count ? &request->tasks[request->task_count - 1] : add_task(request, NULL);
}

static void parse_range(SprigLaunch *launch, int option, char *text) {
  for (uint32_t d = 0; text; d++) {
    if (d == COUNT_OF(launch->global))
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

// A file that an earlier launch may write is read only when its own launch comes.
static bool saves_earlier(const Request *request) {
  return request->first_saving_task && request->first_saving_task < request->task_count;
}

static Contents *parse_contents(Request *request, const char *form, char *text) {
  Contents *contents = allocate(1, sizeof *contents);
  *contents = (Contents){.older = request->contents, .type = element_type(take_field(&text))};
  if (strcmp(form, "buffer") == 0)
    contents->bytes = parse_values(contents->type, text);
  else if (strcmp(form, "zeros") == 0)
    contents->bytes = zero_values(contents->type, parse_positive(text));
  else if (strcmp(form, "iota") == 0)
    contents->bytes = iota_values(contents->type, parse_positive(text));
  else if (strcmp(form, "file") == 0)
    contents->path = text;
  else
    fail("unknown kind of buffer '%s'; see --help", form);
  if (!saves_earlier(request))
    load_contents(contents);
  return request->contents = contents;
}

void load_contents(Contents *contents) {
  Bytes *bytes = &contents->bytes;
  if (!bytes->data)
    *bytes = read_file(contents->path);
  if (!bytes->size || bytes->size % contents->type->size)
    fail("%s has %zu bytes, which is not one or more %s", contents->path, bytes->size,
         contents->type->name);
  size_t size = bytes->size;
  if (contents->image.shape)
    check(sprig_image_size(&contents->image, &size));
  if (size != bytes->size)
    fail("the buffer's %zu bytes are not the texels of that image", bytes->size);
}

static Contents *contents_named(const Request *request, const char *name) {
  Contents *contents = request->contents;
  while (contents && !(contents->name && strcmp(contents->name, name) == 0))
    contents = contents->older;
  return contents;
}

static Argument sharing(Contents *contents) {
  contents->is_shared = true;
  return (Argument){.given.kind =
                        contents->image.shape ? SPRIG_ARGUMENT_IMAGE : SPRIG_ARGUMENT_BUFFER,
                    .contents = contents};
}

static Argument same_buffer(const Task *task, size_t index) {
  if (index >= task->launch.argument_count ||
      task->arguments[index].given.kind != SPRIG_ARGUMENT_BUFFER)
    fail("same:%zu does not name an earlier buffer", index);
  Contents *contents = task->arguments[index].contents;
  return contents ? sharing(contents) : (Argument){.given.kind = SPRIG_ARGUMENT_BUFFER};
}

static Argument named_buffer(const Request *request, const char *name) {
  Contents *contents = contents_named(request, name);
  if (!contents)
    fail("no earlier buffer has --name=%s", name);
  return sharing(contents);
}

static Argument parse_argument(Request *request, const Task *task, char *text) {
  if (strcmp(text, "null") == 0)
    return (Argument){.given.kind = SPRIG_ARGUMENT_BUFFER};
  const char *form = take_field(&text);
  if (strcmp(form, "same") == 0)
    return same_buffer(task, parse_index(text));
  if (strcmp(form, "named") == 0)
    return named_buffer(request, text);
  if (strcmp(form, "sampler") == 0)
    return (Argument){.given = {SPRIG_ARGUMENT_SAMPLER, .number = parse_sampler(text)}};
  if (strcmp(form, "local") == 0)
    return (Argument){.given = {SPRIG_ARGUMENT_LOCAL, .size = parse_positive(text)}};
  if (strchr(text, ':'))
    return (Argument){.given.kind = SPRIG_ARGUMENT_BUFFER,
                      .contents = parse_contents(request, form, text)};
  Bytes value = parse_values(element_type(form), text);
  return (Argument){.given = {SPRIG_ARGUMENT_VALUE, value.data, .size = value.size}};
}

static void add_positional(Request *request, char *text) {
  if (!request->module_path) {
    request->module_path = text;
    return;
  }
  Task *task = current_task(request);
  Argument argument = parse_argument(request, task, text);
  *APPEND(task->arguments, task->launch.argument_count) = argument;
}

static Argument *last_buffer(Request *request) {
  Task *task = current_task(request);
  size_t count = task->launch.argument_count;
  if (!count || !task->arguments[count - 1].contents)
    fail("--print, --save, --name and --image must follow a buffer");
  return &task->arguments[count - 1];
}

static void make_image(Argument *buffer, char *text) {
  if (buffer->contents->is_shared)
    fail("an image cannot share a buffer");
  buffer->given.kind = SPRIG_ARGUMENT_IMAGE;
  buffer->contents->image = parse_image(text);
  if (buffer->contents->bytes.data)
    load_contents(buffer->contents);
}

static void name_buffer(Request *request, const char *name) {
  Contents *contents = last_buffer(request)->contents;
  if (contents_named(request, name))
    fail("two buffers have --name=%s", name);
  if (contents->name)
    fail("the buffer '%s' cannot have a second name", contents->name);
  contents->name = name;
}

static void add_constant(Request *request, char *text) {
  uint32_t id = (uint32_t)parse_index(take_field(&text));
  const ElementType *type = element_type(take_field(&text));
  Bytes value = parse_values(type, text);
  if (value.size != type->size)
    fail("a specialization constant takes one value");
  *APPEND(request->constants, request->constant_count) =
      (SprigConstant){id, value.data, value.size};
}

// A C++ name may have :: in it.
static void add_variable(Request *request, char *text) {
  Variable *variable = APPEND(request->variables, request->variable_count);
  variable->name = text;
  for (char *colon; (colon = strchr(text, ':')) && colon[1] == ':';)
    text = colon + 2;
  take_field(&text);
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
    last_buffer(request)->print = true;
    break;
  case 's':
    last_buffer(request)->save_path = text;
    if (!request->first_saving_task)
      request->first_saving_task = request->task_count;
    break;
  case 'm':
    name_buffer(request, text);
    break;
  case 'i':
    make_image(last_buffer(request), text);
    break;
  case 'c':
    add_constant(request, text);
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
    request->device.name = text;
    break;
  case 'n':
    request->show_device = true;
    break;
  case 'v':
    request->device.validate = true;
    break;
  case 'b':
    request->build_options = text;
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
  Request request = {.device.no_cache = true, .repeat = 1};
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
  for (size_t i = 0; i < task->launch.argument_count; i++)
    free((void *)task->arguments[i].given.value);
  free(task->arguments);
}

void free_request(Request *request) {
  for (size_t i = 0; i < request->task_count; i++)
    free_task(&request->tasks[i]);
  for (size_t i = 0; i < request->constant_count; i++)
    free((void *)request->constants[i].value);
  for (size_t i = 0; i < request->variable_count; i++)
    free(request->variables[i].value.data);
  for (Contents *older; request->contents; request->contents = older) {
    older = request->contents->older;
    free(request->contents->bytes.data);
    free(request->contents);
  }
  free(request->tasks);
  free(request->constants);
  free(request->variables);
}
