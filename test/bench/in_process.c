// usage: in-process IN.bc [OPTION[=VALUE]...]
// Prints the CPU seconds that LLVM takes to parse a module, then those that libsprig takes to
// translate it. Each is the first call in the process, as in a JIT that has just started.
#define _GNU_SOURCE
#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <sprig.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(int argc, char **argv) {
  SprigOptions *options = sprig_options_create();
  for (int i = 2; i < argc; i++) {
    const char *name = strsep(&argv[i], "=");
    if (sprig_options_set(options, name, argv[i]))
      return 1;
  }
  LLVMMemoryBufferRef file;
  LLVMModuleRef module;
  char *error;
  if (argc < 2 || LLVMCreateMemoryBufferWithContentsOfFile(argv[1], &file, &error))
    return 1;
  LLVMContextRef context = LLVMContextCreate();
  double start = now();
  if (LLVMParseBitcodeInContext2(context, file, &module))
    return 1;
  double parsed = now();
  SprigResult *result = sprig_translate(module, options);
  printf("%f %f\n", parsed - start, now() - parsed);
  return sprig_result_error(result) != NULL;
}
