#include "plugin/cli/input.h"

#include "plugin/cli/fail.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Support.h>
#include <signal.h>
#include <spirv/unified1/spirv.h>
#include <stdbool.h>
#include <string.h>

static const char byte_order_mark[] = "\xEF\xBB\xBF";

// The file being read, for the handlers below. The command line owns its process.
static const char *current_name;

static void on_fatal_error(const char *reason) {
  fail("%s: cannot be read as LLVM IR: %s", current_name, reason);
}

static void on_crash(int signal_number) {
  (void)signal_number;
  on_fatal_error("it is corrupt, or nested too deeply for LLVM's reader");
}

// LLVM's reader trusts its input in places, so a damaged file can crash it.
static void handle_crashes(void (*handler)(int)) {
  static char stack[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  static const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE};
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
    sigaction(signals[i], &(struct sigaction){.sa_handler = handler, .sa_flags = SA_ONSTACK}, NULL);
}

static bool begins_with(LLVMMemoryBufferRef file, const void *bytes, size_t size) {
  return LLVMGetBufferSize(file) >= size && memcmp(LLVMGetBufferStart(file), bytes, size) == 0;
}

static LLVMMemoryBufferRef read_file(const char *path) {
  LLVMMemoryBufferRef file;
  char *error;
  if (strcmp(path, "-") == 0 ? LLVMCreateMemoryBufferWithSTDIN(&file, &error)
                             : LLVMCreateMemoryBufferWithContentsOfFile(path, &file, &error))
    fail("cannot read %s: %s", current_name, error);
  if (!LLVMGetBufferSize(file))
    fail("%s: the file is empty", current_name);
  if (begins_with(file, &SpvMagicNumber, sizeof SpvMagicNumber))
    fail("%s: this is SPIR-V already; Sprig reads LLVM IR", current_name);
  if (begins_with(file, "\xFF\xFE", 2) || begins_with(file, "\xFE\xFF", 2))
    fail("%s: this is UTF-16 text; save it as UTF-8", current_name);
  size_t mark = strlen(byte_order_mark);
  if (!begins_with(file, byte_order_mark, mark))
    return file;
  return LLVMCreateMemoryBufferWithMemoryRange(LLVMGetBufferStart(file) + mark,
                                               LLVMGetBufferSize(file) - mark, current_name, true);
}

// LLVM ends its messages with a newline, and so does fail.
static const char *trimmed(char *message) {
  for (size_t length = strlen(message); length && message[length - 1] == '\n';)
    message[--length] = '\0';
  return message;
}

LLVMModuleRef read_module(const char *path) {
  current_name = strcmp(path, "-") == 0 ? "<stdin>" : path;
  LLVMMemoryBufferRef file = read_file(path);
  // Otherwise the reader verifies a module that has debug info, and aborts if that fails.
  const char *flags[] = {"sprig", "-disable-auto-upgrade-debug-info"};
  LLVMParseCommandLineOptions(2, flags, "");
  LLVMInstallFatalErrorHandler(on_fatal_error);
  handle_crashes(on_crash);

  LLVMModuleRef module;
  char *error;
  if (LLVMParseIRInContext2(LLVMContextCreate(), file, &module, &error))
    fail("%s: cannot be read as LLVM IR:\n%s", current_name, trimmed(error));
  if (LLVMVerifyModule(module, LLVMReturnStatusAction, &error))
    fail("%s: the IR is not valid:\n%s", current_name, trimmed(error));

  handle_crashes(SIG_DFL);
  LLVMResetFatalErrorHandler();
  return module;
}
