// Translates many inputs into a folder. Each job is a process, so that one bad input cannot stop
// the others, and its messages are held back until it ends, so that they never mix.
#include "plugin/output.h"
#include "tools/sprig/command.h"
#include "tools/sprig/diagnostics.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

typedef struct Job {
  const char *input, *output;
  const char *destination; // the output, with links followed
  pid_t process;
  int messages;
} Job;

static int by_output(const void *left, const void *right) {
  return strcmp(((const Job *)left)->destination, ((const Job *)right)->destination);
}

static Job *plan(Command *command) {
  uint32_t count = command->inputs.count;
  if (count > 1 && command->options->reflect)
    fail("--reflect names one file, so it cannot serve several outputs");
  Job *jobs = arena_array(&command->arena, Job, count);
  const char *slash = command->folder[strlen(command->folder) - 1] == '/' ? "" : "/";
  for (uint32_t i = 0; i < count; i++) {
    const char *input = command->inputs.items[i];
    if (strcmp(input, "-") == 0)
      fail("standard input has no name to use in %s; give -o FILE", command->folder);
    jobs[i].input = input;
    jobs[i].output = arena_printf(&command->arena, "%s%s%s", command->folder, slash,
                                  output_beside(command, basename(input)));
    jobs[i].destination = output_destination(&command->arena, jobs[i].output);
  }
  qsort(jobs, count, sizeof *jobs, by_output);
  for (uint32_t i = 1; i < count; i++)
    if (by_output(&jobs[i - 1], &jobs[i]) == 0)
      fail("both %s and %s would become %s", jobs[i - 1].input, jobs[i].input, jobs[i].output);
  return jobs;
}

static void make_folders(Arena *arena, const char *folder) {
  char *path = arena_printf(arena, "%s/", folder);
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    if (mkdir(path, ACCESSPERMS) != 0 && errno != EEXIST)
      fail("cannot create %s: %s", path, strerror(errno));
    *slash = '/';
  }
}

static Job start(Command *command, Job job) {
  job.messages = memfd_create("messages", MFD_CLOEXEC);
  if (job.messages < 0 || (job.process = fork()) < 0)
    fail("cannot start on %s: %s", job.input, strerror(errno));
  if (job.process)
    return job;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  dup2(job.messages, STDERR_FILENO);
  command->inputs = (Texts){.items = &job.input, .count = 1};
  run_job(command, job.output);
}

static bool report(Arena *arena, const Job *job, int status) {
  Bytes messages;
  if (read_all(arena, job->messages, &messages))
    write_all(STDERR_FILENO, messages);
  close(job->messages);
  if (WIFSIGNALED(status))
    fprintf(stderr, "sprig: error: %s: stopped: %s\n", job->input, strsignal(WTERMSIG(status)));
  return status == 0;
}

static unsigned processors(void) {
  cpu_set_t set;
  return sched_getaffinity(0, sizeof set, &set) == 0 ? (unsigned)CPU_COUNT(&set) : 1;
}

bool run_batch(Command *command) {
  Arena *arena = &command->arena;
  const Job *jobs = plan(command);
  make_folders(arena, command->folder);
  unsigned count = command->inputs.count, started = 0, finished = 0, failed = 0;
  unsigned width = command->jobs ? command->jobs : processors();
  bool shows_progress = isatty(STDERR_FILENO);
  Vec(Job) running = {0};
  while (finished < count) {
    while (started < count && running.count < width)
      vec_push(arena, &running, start(command, jobs[started++]));
    if (shows_progress)
      fprintf(stderr, "[%u/%u] %s", finished, count, basename(running.items[0].input));
    int status;
    pid_t process = wait(&status);
    if (process < 0)
      fail("cannot wait for a job: %s", strerror(errno));
    if (shows_progress)
      fputs(CLEAR_LINE, stderr);
    for (uint32_t i = 0; i < running.count; i++)
      if (running.items[i].process == process) {
        failed += !report(arena, &running.items[i], status);
        finished++;
        running.items[i] = vec_pop(&running);
      }
  }
  if (failed && count > 1)
    fprintf(stderr, "sprig: %u of %u inputs failed\n", failed, count);
  return !failed;
}
