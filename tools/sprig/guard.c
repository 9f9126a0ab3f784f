#include "tools/sprig/guard.h"

#include "tools/sprig/diagnostics.h"
#include "utils/arena.h"
#include "utils/llvm/reader.h"

#include <llvm-c/ErrorHandling.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>

// Real bitcode grows about 20 times in memory, and is read and verified at about 7 MB a second.
enum { MEGABYTE = 1 << 20, BASE_MEMORY = 512 * MEGABYTE, MEMORY_FOR_A_BYTE = 256 };
enum { BASE_SECONDS = 20, SECONDS_FOR_A_MEGABYTE = 20 };

// A sanitizer's shadow memory counts against the limit.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
static const bool can_limit_memory = false;
#else
static const bool can_limit_memory = true;
#endif

// Globals, because signal handlers read them.
static const char *current_name;
static size_t bytes_read;
static struct rlimit usual_limit;

static void on_fatal_error(const char *reason) {
  fail("%s: cannot be read as LLVM IR: %s", current_name, reason);
}

static void on_no_memory(void) {
  fail_plainly(current_name, "the file is corrupt, or there is too little memory to read it");
}

static void on_no_memory_left(void) {
  fail_plainly(current_name ? current_name : "starting", "out of memory");
}

void guard_memory(void) { llvm_handle_no_memory(on_no_memory_left); }

static void on_signal(int number) {
  fail_plainly(current_name, number == SIGVTALRM
                                 ? "the file is corrupt: LLVM's reader does not finish"
                                 : "the file is corrupt, or nested too deeply for LLVM's reader");
}

static void handle_signals(void (*handler)(int)) {
  static const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP, SIGVTALRM};
  for (size_t i = 0; i < COUNT_OF(signals); i++)
    sigaction(signals[i], &(struct sigaction){.sa_handler = handler, .sa_flags = SA_ONSTACK}, NULL);
}

static void limit_time(size_t seconds) {
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = (time_t)seconds}, NULL);
}

void guard_start(const char *name, size_t file_size) {
  static char stack[1 << 16];
  current_name = name;
  bytes_read += file_size;
  LLVMInstallFatalErrorHandler(on_fatal_error);
  llvm_handle_no_memory(on_no_memory);
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  handle_signals(on_signal);
  limit_time(BASE_SECONDS + SECONDS_FOR_A_MEGABYTE * file_size / MEGABYTE);
  getrlimit(RLIMIT_DATA, &usual_limit);
  rlim_t memory = BASE_MEMORY + MEMORY_FOR_A_BYTE * (rlim_t)bytes_read;
  if (can_limit_memory && memory < usual_limit.rlim_cur)
    setrlimit(RLIMIT_DATA, &(struct rlimit){memory, usual_limit.rlim_max});
}

void guard_stop(void) {
  setrlimit(RLIMIT_DATA, &usual_limit);
  limit_time(0);
  handle_signals(SIG_DFL);
  guard_memory();
  LLVMResetFatalErrorHandler();
}
