#include "plugin/output.h"

#include "plugin/environment.h"
#include "plugin/result.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_and_close(int file, Bytes bytes) {
  bool written = write_all(file, bytes);
  return close(file) == 0 && written;
}

const char *output_destination(Arena *arena, const char *path) {
  char text[PATH_MAX];
  for (int links = 0; links < MAXSYMLINKS; links++) {
    int folder_length = (int)(basename(path) - path);
    ssize_t length = readlink(path, text, sizeof text);
    if (length < 0)
      return realpath(arena_printf(arena, "%.*s.", folder_length, path), text)
                 ? arena_printf(arena, "%s/%s", text, basename(path))
                 : path;
    path =
        arena_printf(arena, "%.*s%.*s", *text == '/' ? 0 : folder_length, path, (int)length, text);
  }
  return path;
}

static bool is_standard_output(const struct stat *file) {
  struct stat out;
  return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file->st_dev &&
         out.st_ino == file->st_ino;
}

// Takes over `file`, which is something that cannot be replaced, such as a pipe or a device.
static const char *write_stream(int file, Bytes bytes) {
  if (file >= 0 && isatty(file) && memchr(bytes.start, '\0', bytes.size)) {
    close(file);
    return "it is a terminal, and the output is binary; give -o FILE, or -S for assembly";
  }
  return file >= 0 && write_and_close(file, bytes) ? NULL : strerror(errno);
}

static bool is_dash(const char *path) { return strcmp(path, "-") == 0; }

bool output_is_standard(const char *path) {
  struct stat file;
  return is_dash(path) || (stat(path, &file) == 0 && is_standard_output(&file));
}

static bool is_discarded(const char *path) { return strcmp(path, "/dev/null") == 0; }

static bool outputs_collide(Arena *arena, const char *path, const char *other) {
  if (is_discarded(path) || is_discarded(other))
    return false;
  if (output_is_standard(path) || output_is_standard(other))
    return output_is_standard(path) && output_is_standard(other);
  return strcmp(output_destination(arena, path), output_destination(arena, other)) == 0;
}

// Each of these three steps returns NULL, or why it failed.
typedef const char *Step(Arena *arena, Output *output);

// Writes a temporary file in the same folder, so that a failure or a kill leaves the old contents.
static const char *stage(Arena *arena, Output *output) {
  struct stat old;
  if (!output->path || output_is_standard(output->path))
    return NULL;
  bool exists = stat(output->path, &old) == 0;
  if (exists && !S_ISREG(old.st_mode))
    return S_ISDIR(old.st_mode) ? strerror(EISDIR) : NULL;
  if (exists ? access(output->path, W_OK) != 0 : errno != ENOENT)
    return strerror(errno);
  const char *path = output_destination(arena, output->path);
  const char *staged = arena_printf(arena, "%.*s.sprig-%08x.partial", (int)(basename(path) - path),
                                    path, arc4random());
  int file = open(staged, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
  if (file < 0)
    return strerror(errno);
  output->staged = staged;
  if (exists)
    fchmod(file, old.st_mode & ACCESSPERMS);
  return write_and_close(file, output->bytes) ? NULL : strerror(errno);
}

static const char *write_unstaged(Arena *arena, Output *output) {
  (void)arena;
  if (output->staged)
    return NULL;
  return write_stream(!output->path ? dup(STDERR_FILENO)
                      : output_is_standard(output->path)
                          ? dup(STDOUT_FILENO)
                          : open(output->path, O_WRONLY | O_CLOEXEC | O_NOCTTY),
                      output->bytes);
}

static const char *replace(Arena *arena, Output *output) {
  if (output->staged && rename(output->staged, output_destination(arena, output->path)) != 0)
    return strerror(errno);
  output->staged = NULL;
  return NULL;
}

static const char *name_in_message(const char *path) {
  if (!path)
    return "to standard error";
  return is_dash(path) ? "to standard output" : path;
}

static const char *take_step(Arena *arena, Outputs *outputs, Step *step) {
  vec_each(output, outputs) {
    const char *reason = step(arena, output);
    if (reason)
      return arena_printf(arena, "cannot write %s: %s", name_in_message(output->path), reason);
  }
  return NULL;
}

static const char *find_collision(Arena *arena, const Outputs *outputs) {
  vec_each(output, outputs)
    for (const Output *other = outputs->items; other != output; other++)
      if (output->path && other->path && outputs_collide(arena, output->path, other->path))
        return arena_printf(arena, "cannot write %s: it would get both %s and %s",
                            name_in_message(output->path), other->what, output->what);
  return NULL;
}

// Temporary files are written first, then streams, which cannot be taken back. The renames come
// last, since they rarely fail.
const char *outputs_write(Arena *arena, Outputs *outputs) {
  static Step *const steps[] = {stage, write_unstaged, replace};
  const char *error = find_collision(arena, outputs);
  for (size_t i = 0; i < COUNT_OF(steps) && !error; i++)
    error = take_step(arena, outputs, steps[i]);
  vec_each(output, outputs)
    if (output->staged)
      unlink(output->staged);
  return error;
}

void outputs_add(Arena *arena, Outputs *outputs, const char *what, const char *path, Bytes bytes) {
  vec_push(arena, outputs, (Output){.what = what, .path = path, .bytes = bytes});
}

static Bytes c_array(Arena *arena, const SprigResult *result, const char *name) {
  enum { WORDS_IN_A_LINE = 8, ROOM_FOR_A_WORD = 16, ROOM_AROUND = 64 };
  char *start =
      arena_alloc(arena, ROOM_AROUND + strlen(name) + ROOM_FOR_A_WORD * result->word_count);
  char *end = start + sprintf(start, "#include <stdint.h>\n\nstatic const uint32_t %s[] = {", name);
  for (size_t i = 0; i < result->word_count; i++)
    end += sprintf(end, "%s0x%08x,", i % WORDS_IN_A_LINE ? " " : "\n    ", result->words[i]);
  return (Bytes){start, (size_t)(stpcpy(end, "\n};\n") - start)};
}

// SPIRV-Tools runs as programs: that costs nothing when unused, and follows the user's version.
static const char *validate(Arena *arena, const SprigResult *result, const SprigOptions *options,
                            Bytes module) {
  const char *environment = environment_of(result->words, result->word_count);
  const char *parameters = arena_printf(arena, "%u", options->max_parameters);
  return run_program(arena,
                     (const char *[]){"spirv-val", "--target-env", environment,
                                      "--max-function-args", parameters, "-", NULL},
                     &module, &(Bytes){0});
}

const char *output_prepare(Arena *arena, const SprigResult *result, const SprigOptions *options,
                           Outputs *outputs, Bytes *bytes) {
  Bytes module = *bytes =
      (Bytes){(const char *)result->words, result->word_count * sizeof(uint32_t)};
  if (!result->words)
    return NULL;
  if (options->assembly && options->c_array)
    return "give one of assembly and c-array, not both";
  const char *error = options->validate ? validate(arena, result, options, module) : NULL;
  if (!error && options->assembly)
    error =
        run_program(arena, (const char *[]){"spirv-dis", "--no-color", "-", NULL}, &module, bytes);
  if (options->c_array)
    *bytes = c_array(arena, result, options->c_array);
  if (result->reflection)
    outputs_add(arena, outputs, "the reflection", options->reflect,
                bytes_of_text(result->reflection));
  return error;
}
