#include "plugin/output.h"

#include "plugin/result.h"
#include "utils/llvm_extras.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777 };

static bool write_all(int file, const char *bytes, size_t size) {
  while (size) {
    ssize_t written = TEMP_FAILURE_RETRY(write(file, bytes, size));
    if (written < 0)
      return false;
    bytes += written;
    size -= (size_t)written;
  }
  return true;
}

static bool write_and_close(int file, const void *bytes, size_t size) {
  if (file < 0)
    return false;
  bool written = write_all(file, bytes, size);
  return close(file) == 0 && written;
}

// Writes beside the file and renames, so that a failure or a kill leaves the old contents.
static bool replace_file(const char *path, const struct stat *old, const void *bytes, size_t size) {
  char *temporary = heap_printf("%s.%d.partial", path, (int)gettid());
  int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                  old ? old->st_mode & PERMISSION_BITS : NEW_FILE_MODE);
  bool replaced = write_and_close(file, bytes, size) && rename(temporary, path) == 0;
  int reason = errno;
  if (!replaced && file >= 0)
    unlink(temporary);
  free(temporary);
  errno = reason;
  return replaced;
}

static bool is_standard_output(const struct stat *file) {
  struct stat out;
  return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file->st_dev &&
         out.st_ino == file->st_ino;
}

static bool write_to(const char *path, const void *bytes, size_t size) {
  struct stat old;
  bool dash = strcmp(path, "-") == 0;
  if (!dash && stat(path, &old) != 0)
    return replace_file(path, NULL, bytes, size);
  if (dash || is_standard_output(&old))
    return write_all(STDOUT_FILENO, bytes, size);
  if (!S_ISREG(old.st_mode))
    return write_and_close(open(path, O_WRONLY | O_CLOEXEC), bytes, size);
  char *target = realpath(path, NULL); // a symbolic link stays one
  bool replaced = target && access(target, W_OK) == 0 && replace_file(target, &old, bytes, size);
  free(target);
  return replaced;
}

char *output_bytes(const char *path, const void *bytes, size_t size) {
  return write_to(path, bytes, size) ? NULL
                                     : heap_printf("cannot write %s: %s", path, strerror(errno));
}

static char *output_c_array(const SprigResult *result, const char *name, const char *path) {
  enum { WORDS_IN_A_LINE = 8 };
  char *text;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  if (!out)
    llvm_out_of_memory();
  fprintf(out, "#include <stdint.h>\n\nstatic const uint32_t %s[] = {", name);
  for (size_t i = 0; i < result->word_count; i++)
    fprintf(out, "%s0x%08x,", i % WORDS_IN_A_LINE ? " " : "\n    ", result->words[i]);
  fputs("\n};\n", out);
  fclose(out);
  char *error = output_bytes(path, text, length);
  free(text);
  return error;
}

char *output_result(const SprigResult *result, const SprigOptions *options, const char *path) {
  fputs(result->log, stderr);
  if (result->error)
    return heap_printf("%s", result->error);
  char *error = result->reflection
                    ? output_bytes(options->reflect, result->reflection, strlen(result->reflection))
                    : NULL;
  if (error || !result->words)
    return error;
  return options->c_array
             ? output_c_array(result, options->c_array, path)
             : output_bytes(path, result->words, result->word_count * sizeof(uint32_t));
}
