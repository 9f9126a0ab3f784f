#include "plugin/output.h"

#include "plugin/result.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_and_close(int file, Bytes bytes) {
  bool written = write_all(file, bytes);
  return close(file) == 0 && written;
}

// Writes beside the file and renames, so that a failure or a kill leaves the old contents.
static bool replace_file(Arena *arena, const char *path, const struct stat *old, Bytes bytes) {
  const char *temporary = arena_printf(arena, "%.*s.sprig-%08x.partial",
                                       (int)(basename(path) - path), path, arc4random());
  int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
  if (file < 0)
    return false;
  if (old)
    fchmod(file, old->st_mode & ACCESSPERMS);
  if (write_and_close(file, bytes) && rename(temporary, path) == 0)
    return true;
  int reason = errno;
  unlink(temporary);
  errno = reason;
  return false;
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

// Returns NULL, or why not.
static const char *write_to(Arena *arena, const char *path, Bytes bytes) {
  struct stat old;
  bool dash = strcmp(path, "-") == 0;
  if (!dash && stat(path, &old) != 0)
    return replace_file(arena, path, NULL, bytes) ? NULL : strerror(errno);
  if (dash || is_standard_output(&old))
    return write_stream(dup(STDOUT_FILENO), bytes);
  if (!S_ISREG(old.st_mode))
    return write_stream(open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY), bytes);
  char target[PATH_MAX]; // a symbolic link stays one
  return realpath(path, target) && access(target, W_OK) == 0 &&
                 replace_file(arena, target, &old, bytes)
             ? NULL
             : strerror(errno);
}

const char *output_bytes(Arena *arena, const char *path, Bytes bytes) {
  const char *reason = write_to(arena, path, bytes);
  return reason ? arena_printf(arena, "cannot write %s: %s",
                               strcmp(path, "-") == 0 ? "to standard output" : path, reason)
                : NULL;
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
static const char *validate(Arena *arena, const SprigOptions *options, Bytes module) {
  const char *environment = options->target == API_VULKAN
                                ? arena_printf(arena, "vulkan1.%u", options->vulkan_version + 1)
                                : "spv1.6";
  return run_program(arena, (const char *[]){"spirv-val", "--target-env", environment, "-", NULL},
                     &module, &(Bytes){0});
}

const char *output_prepare(Arena *arena, const SprigResult *result, const SprigOptions *options,
                           Bytes *bytes) {
  Bytes module = *bytes =
      (Bytes){(const char *)result->words, result->word_count * sizeof(uint32_t)};
  if (!result->words)
    return NULL;
  if (options->assembly && options->c_array)
    return "give one of assembly and c-array, not both";
  const char *error = options->validate ? validate(arena, options, module) : NULL;
  if (!error && options->assembly)
    error =
        run_program(arena, (const char *[]){"spirv-dis", "--no-color", "-", NULL}, &module, bytes);
  if (options->c_array)
    *bytes = c_array(arena, result, options->c_array);
  if (!error && result->reflection)
    error = output_bytes(arena, options->reflect,
                         (Bytes){result->reflection, strlen(result->reflection)});
  return error;
}

const char *output_result(Arena *arena, const SprigResult *result, const SprigOptions *options,
                          const char *path) {
  Bytes bytes;
  const char *error = output_prepare(arena, result, options, &bytes);
  return error || !bytes.size ? error : output_bytes(arena, path, bytes);
}
