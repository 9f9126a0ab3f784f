// Translates a file of LLVM IR in memory with libsprig, as a JIT would with its own bitcode.
//
//   cc jit.c $(pkg-config --cflags --libs sprig) -o jit
//   ./jit saxpy.bc saxpy.spv [target vulkan]...
#include <sprig.h>
#include <stdio.h>
#include <stdlib.h>

static void *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  if (!file)
    return NULL;
  long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  void *bytes = length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length + 1) : NULL;
  *size = bytes ? fread(bytes, 1, (size_t)length, file) : 0;
  fclose(file);
  return bytes;
}

// A JIT would hand the words to clCreateProgramWithIL or vkCreateShaderModule.
static const char *save(const SprigResult *result, const char *path) {
  size_t count;
  const uint32_t *words = sprig_result_words(result, &count);
  if (!words)
    return sprig_result_error(result);
  FILE *file = fopen(path, "wb");
  size_t written = file ? fwrite(words, sizeof *words, count, file) : 0;
  return file && fclose(file) == 0 && written == count ? NULL : "cannot write the output";
}

int main(int argc, char **argv) {
  if (argc < 3 || argc % 2 == 0) {
    fputs("usage: jit INPUT OUTPUT [OPTION VALUE]...\n", stderr);
    return 1;
  }
  size_t size;
  void *bytes = read_file(argv[1], &size);
  const char *error = bytes ? NULL : "cannot read the input";

  SprigOptions *options = sprig_options_create();
  for (int i = 3; i < argc && !error; i += 2)
    error = sprig_options_set(options, argv[i], argv[i + 1]);
  SprigResult *result = error ? NULL : sprig_translate_bytes(argv[1], bytes, size, options);
  if (result)
    error = save(result, argv[2]);
  if (error)
    fprintf(stderr, "%s\n", error);

  sprig_result_destroy(result);
  sprig_options_destroy(options);
  free(bytes);
  return error != NULL;
}
