// usage: usage SECONDS COMMAND...
// Runs a command under a limit on CPU time, with its output sent to standard error, and prints its
// wait status, its CPU seconds and its peak memory in KiB. A process inherits its parent's peak, so
// Python cannot measure that of a small child itself.
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv, char **environment) {
  if (argc < 3)
    return 1;
  rlim_t limit = strtoul(argv[1], NULL, 10);
  FILE *out = fdopen(dup(STDOUT_FILENO), "w");
  pid_t child;
  int status;
  struct rusage used;
  if (!out || dup2(STDERR_FILENO, STDOUT_FILENO) < 0 ||
      setrlimit(RLIMIT_CPU, &(struct rlimit){limit, limit}) ||
      posix_spawnp(&child, argv[2], NULL, NULL, argv + 2, environment) ||
      wait4(child, &status, 0, &used) < 0)
    return 1;
  double seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                   1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
  fprintf(out, "%d %f %ld\n", status, seconds, used.ru_maxrss);
  return 0;
}
