// Translates by running the `sprig` command that was installed with this library. It starts faster
// than libLLVM loads, knows how to run clang, and cannot clash with a driver's own LLVM or take
// the host down with it.
#include "runtime/translate.h"

#include "runtime/dependencies.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// The files of the scratch folder.
typedef enum { INPUT, PROFILE, OUTPUT, RULE, MESSAGES, FILE_COUNT } ScratchFile;

enum { LONGEST_FOLDER = 1024, LONGEST_PATH = LONGEST_FOLDER + 16 };

typedef struct {
  SprigDevice *device;
  const char *name, *language, *profile;
  Bytes input;
  const char *const *flags;
  char program[PATH_MAX], headers[PATH_MAX];
  char folder[LONGEST_FOLDER], paths[FILE_COUNT][LONGEST_PATH];
  char **words;
  size_t word_count;
  Text key, entry, warnings;
  Dependencies dependencies;
} Job;

// A cached value is this, then the dependencies, the warnings and the module.
typedef struct {
  size_t dependencies, warnings;
} Sizes;

static bool is_source(const Job *job) { return strcmp(job->language, "ir") != 0; }

static const char *language_of(const char *name) {
  static const char *const SOURCES[] = {"cl", "clcpp", "cu", "hip"};
  const char *suffix = strrchr(name, '.');
  for (size_t i = 0; suffix && i < COUNT_OF(SOURCES); i++)
    if (strcasecmp(suffix + 1, SOURCES[i]) == 0)
      return SOURCES[i];
  return "ir";
}

static Error find_program(Job *job) {
  static const char *const FOLDERS[] = {INSTALLED_BIN_FROM_LIB, "../bin"}; // or in a build tree
  const char *library = job->device->library;
  if (!library)
    return NOT_FOUND("the launch library cannot find its own file, and so the command sprig");
  for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
    snprintf(job->program, sizeof job->program, "%.*s/%s/sprig",
             (int)(strrchr(library, '/') - library), library, FOLDERS[i]);
    if (access(job->program, X_OK) == 0)
      return NULL;
  }
  return NOT_FOUND("translating %s needs the command %s", job->name, job->program);
}

static void add_clang_build(Job *job) {
  const char *clang = DEFAULT_CLANG;
  for (const char *const *flag = job->flags; *flag; flag++)
    if (strncmp(*flag, "--clang", strlen("--clang")) == 0 && (strchr(*flag, '=') || flag[1]))
      clang = strchr(*flag, '=') ? strchr(*flag, '=') + 1 : flag[1];
  char path[PATH_MAX];
  for (const char *at = strchr(clang, '/') ? NULL : getenv("PATH"); at && *at; at += *at == ':') {
    int length = (int)strcspn(at, ":");
    snprintf(path, sizeof path, "%.*s/%s", length ? length : 1, length ? at : ".", clang);
    if (access(path, X_OK) == 0) {
      clang = path;
      break;
    }
    at += length;
  }
  add_build_of(&job->key, clang);
}

static void add_word_to(Text *key, const char *word) { text_add(key, word, strlen(word) + 1); }

static void make_key(Job *job) {
  static const char *const CLANG_VARIABLES[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                                                "CCC_OVERRIDE_OPTIONS"};
  Text *key = &job->key;
  text_printf(key, "module of %zu bytes\n", job->input.size);
  text_add(key, job->input.data, job->input.size);
  add_word_to(key, job->name);
  add_word_to(key, job->profile);
  add_build_of(key, job->program);
  if (is_source(job))
    add_clang_build(job);
  for (size_t i = 0; is_source(job) && i < COUNT_OF(CLANG_VARIABLES); i++) {
    const char *value = getenv(CLANG_VARIABLES[i]);
    add_word_to(key, value ? value : "");
  }
  for (const char *const *flag = job->flags; *flag; flag++)
    add_word_to(key, *flag);
}

static bool find_in_cache(Job *job, Text *spirv) {
  Sizes sizes;
  if (!cache_get(&job->device->cache, &job->key, &job->entry) || job->entry.size < sizeof sizes)
    return false;
  memcpy(&sizes, job->entry.data, sizeof sizes);
  const char *at = job->entry.data + sizeof sizes;
  size_t rest = job->entry.size - sizeof sizes;
  if (sizes.dependencies > rest || sizes.warnings > rest - sizes.dependencies ||
      !are_unchanged((Bytes){at, sizes.dependencies}))
    return false;
  at += sizes.dependencies;
  text_add(&job->warnings, at, sizes.warnings);
  text_add(spirv, at + sizes.warnings, rest - sizes.dependencies - sizes.warnings);
  return true;
}

static void put_in_cache(Job *job, const Text *spirv) {
  Text rule = {0}, value = {0};
  Dependencies *all = &job->dependencies;
  all->is_unsure |= is_source(job) && text_add_file(&rule, job->paths[RULE]);
  if (!all->is_unsure)
    add_dependencies(all, job->words, rule.data, job->folder);
  text_add(&value, &(Sizes){all->list.size, job->warnings.size}, sizeof(Sizes));
  text_add(&value, all->list.data, all->list.size);
  text_add(&value, job->warnings.data, job->warnings.size);
  text_add(&value, spirv->data, spirv->size);
  if (!all->is_unsure && !all->list.has_failed && !value.has_failed)
    cache_put(&job->device->cache, &job->key, text_bytes(&value));
  free(rule.data);
  free(value.data);
}

static Error cannot(const char *action, const char *path, int problem) {
  return make_error(problem == ENOMEM ? SPRIG_ERROR_MEMORY : SPRIG_ERROR_TRANSLATION,
                    "cannot %s %s: %s", action, path, strerror(problem));
}

static Error make_folder(Job *job) {
  static const char *const NAMES[] = {"input", "profile", "output", "rule", "messages"};
  const char *base = secure_getenv("TMPDIR");
  char folder[LONGEST_FOLDER];
  snprintf(folder, sizeof folder, "%s/sprig-XXXXXX", base && *base == '/' ? base : "/tmp");
  if (!mkdtemp(folder))
    return cannot("make", folder, errno);
  memcpy(job->folder, folder, sizeof folder);
  for (ScratchFile file = 0; file < FILE_COUNT; file++)
    snprintf(job->paths[file], LONGEST_PATH, "%s/%s", folder, NAMES[file]);
  return NULL;
}

static Error write_scratch(const Job *job, ScratchFile which, Bytes first, Bytes second) {
  int file = open(job->paths[which], O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  int problem = file < 0 ? errno : write_and_close(file, (Bytes[]){first, second}, 2);
  return problem ? cannot("write", job->paths[which], problem) : NULL;
}

// Source starts with a #line, so that messages, __FILE__ and debug info have the user's name.
static Error write_input(const Job *job) {
  static const char BYTE_ORDER_MARK[3] = {'\xEF', '\xBB', '\xBF'};
  Bytes input = job->input;
  Text line = {0};
  if (is_source(job)) {
    text_printf(&line, "#line 1 \"");
    for (const char *c = job->name; *c; c++)
      text_printf(&line, "\\%03o", (unsigned char)*c);
    text_printf(&line, "\"\n");
    if (input.size >= 3 && memcmp(input.data, BYTE_ORDER_MARK, 3) == 0)
      input = (Bytes){(const char *)input.data + 3, input.size - 3};
  }
  Error error =
      line.has_failed ? out_of_memory() : write_scratch(job, INPUT, text_bytes(&line), input);
  free(line.data);
  return error;
}

// Up to the first NULL.
static Error add_words(Job *job, const char *const *words) {
  for (; *words; words++)
    TRY(APPEND(job->words, job->word_count, (char *)*words));
  return NULL;
}

#define ADD_WORDS(job, ...) add_words(job, (const char *[]){__VA_ARGS__, NULL})

// The user's flags override the profile.
static Error make_command(Job *job) {
  TRY(ADD_WORDS(job, job->program, "--device", job->paths[PROFILE], "--kernel-arg-strings"));
  // So that any range can be launched, and any variable reached.
  bool is_vulkan = job->device->info.api == SPRIG_VULKAN;
  TRY(ADD_WORDS(job, "--report-traps", is_vulkan ? "--non-uniform" : "--variable-kernels"));
  if (is_source(job)) {
    const char *slash = strrchr(job->name, '/');
    snprintf(job->headers, sizeof job->headers, "%.*s.", slash ? (int)(slash + 1 - job->name) : 0,
             job->name);
    TRY(ADD_WORDS(job, "-I", job->headers, "--depfile", job->paths[RULE]));
  }
  TRY(add_words(job, job->flags));
  TRY(ADD_WORDS(job, "-x", job->language, job->paths[INPUT], "-o", job->paths[OUTPUT]));
  return APPEND(job->words, job->word_count, NULL);
}

static int spawn(const Job *job, pid_t *child) {
  posix_spawn_file_actions_t actions;
  int problem = posix_spawn_file_actions_init(&actions);
  if (problem)
    return problem;
  if (posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0) ||
      posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, job->paths[MESSAGES],
                                       O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR) ||
      posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO))
    problem = ENOMEM;
  else
    problem = posix_spawn(child, job->program, &actions, NULL, job->words, environ);
  posix_spawn_file_actions_destroy(&actions);
  return problem;
}

// With the user's name for the input in place of ours.
static Error read_messages(Job *job) {
  Text all = {0};
  int problem = text_add_file(&all, job->paths[MESSAGES]);
  const char *rest = problem ? "" : all.data, *ours = job->paths[INPUT];
  for (const char *found; (found = strstr(rest, ours)); rest = found + strlen(ours))
    text_printf(&job->warnings, "%.*s%s", (int)(found - rest), rest, job->name);
  text_printf(&job->warnings, "%s", rest);
  free(all.data);
  return problem ? cannot("read", job->paths[MESSAGES], problem) : text_error(&job->warnings);
}

// The output tells of success, since a host that ignores SIGCHLD never learns the status.
static Error run_command(Job *job, Text *spirv) {
  pid_t child;
  int problem = spawn(job, &child), status = 0;
  if (problem)
    return cannot("run", job->program, problem);
  while (waitpid(child, &status, 0) < 0 && errno == EINTR)
    continue;
  TRY(read_messages(job));
  if (!status && !text_add_file(spirv, job->paths[OUTPUT]))
    return NULL;
  TRY(text_error(spirv));
  const Text *said = &job->warnings;
  if (!said->size)
    return make_error(SPRIG_ERROR_TRANSLATION, "%s made no module from %s", job->program,
                      job->name);
  return make_error(SPRIG_ERROR_TRANSLATION, "%.*s",
                    (int)said->size - (said->data[said->size - 1] == '\n'), said->data);
}

static Error translate(Job *job, Text *spirv) {
  TRY(make_folder(job));
  TRY(write_input(job));
  TRY(write_scratch(job, PROFILE, (Bytes){job->profile, strlen(job->profile)}, (Bytes){0}));
  TRY(make_command(job));
  job->dependencies = start_dependencies();
  TRY(run_command(job, spirv));
  if (job->device->cache.folder.size)
    put_in_cache(job, spirv);
  return NULL;
}

static Error pass_on_warnings(const Job *job) {
  text_add(&job->device->texts[SPRIG_TEXT_WARNING], job->warnings.data, job->warnings.size);
  return NULL;
}

static Error run_job(Job *job, Text *spirv) {
  TRY(find_program(job));
  TRY(sprig_device_profile(job->device, &job->profile));
  make_key(job);
  if (!find_in_cache(job, spirv))
    TRY(translate(job, spirv));
  TRY(text_error(spirv));
  return LOCKED(job->device, pass_on_warnings(job));
}

Error translate_for(SprigDevice *device, const char *name, Bytes input, const char *const *flags,
                    Text *spirv) {
  static const char *const NO_FLAGS[] = {NULL};
  Job job = {device, name, language_of(name), .input = input, .flags = flags ? flags : NO_FLAGS};
  Error error = run_job(&job, spirv);
  if (*job.folder) {
    for (ScratchFile file = 0; file < FILE_COUNT; file++)
      unlink(job.paths[file]);
    rmdir(job.folder);
  }
  free((void *)job.words);
  free(job.key.data);
  free(job.entry.data);
  free(job.warnings.data);
  free(job.dependencies.list.data);
  return error;
}
