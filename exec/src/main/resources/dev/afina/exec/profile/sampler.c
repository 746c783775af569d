/* Runs a command, and samples the call stacks of all its processes and threads from outside.
 *
 * usage: sampler FILE perf|ptrace COMMAND...
 *
 * With `perf` it falls back on ptrace. FILE is written now and then, since the command may be killed
 * at its limit, and at the end. Its records end in a null byte, and have tabs between their fields:
 *   run ENDED SECONDS WAITING-SECONDS USER-TIME SYSTEM-TIME KERNEL-SAMPLED PROCESSES THREADS
 *   module NUMBER PATH
 *   frame CALLEE MODULE ADDRESS USER-WEIGHT KERNEL-WEIGHT SYMBOL IMPORT-CALLED
 * Frames are numbered from 1. The weights are those of the stack that ends in the frame. */
#define _GNU_SOURCE
#include <dirent.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <linux/perf_event.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double clock_seconds(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

static double now(void) { return clock_seconds(CLOCK_MONOTONIC); }

#include "modules.c"
#include "unwind.c"
#include "tasks.c"
#include "stacks.c"
#include "perf.c"
#include "ptrace.c"

enum { MOST_COUNTED = 4096 };

/* Seconds between two looks at the threads, and between two searches for new processes. */
static const double PERF_TICK = 0.014, PTRACE_TICK = 0.003, SCAN_INTERVAL = 0.1;

/* The part of one processor that the looks may take. They become rarer if they take more. */
static const double MOST_LOAD = 0.01;

/* Fewer processes or threads count as busy at once than ran for this part of the busy time. */
static const double LEAST_BUSY_SHARE = 0.15;

static int uses_perf, samples_kernel;

/* For how long so many processes ran, and so many threads of one process. */
static double seconds_by_processes[MOST_COUNTED], seconds_by_threads[MOST_COUNTED];

static int at_most(int value, int most) { return value < most ? value : most; }

static int busy_at_once(const double *seconds_by_count) {
  double busy = 0, with_more = 0;
  int count;
  for (count = 1; count < MOST_COUNTED; count++) busy += seconds_by_count[count];
  while (--count > 1 && (with_more += seconds_by_count[count]) <= LEAST_BUSY_SHARE * busy) continue;
  return count;
}

static void write_profile(const char *file, int ended, double seconds) {
  char draft[PATH_MAX];
  snprintf(draft, sizeof draft, "%s.new", file);
  FILE *out = fopen(draft, "we");
  if (!out) return;
  fprintf(out, "run\t%d\t%.6f\t%.6f\t%g\t%g\t%d\t%d\t%d%c", ended, seconds, seconds_by_processes[0],
          user_ticks, system_ticks, samples_kernel, busy_at_once(seconds_by_processes),
          busy_at_once(seconds_by_threads), 0);
  write_stacks(out);
  if (!(ferror(out) | fclose(out))) rename(draft, file);
}

/* Samples the threads that stop until `deadline`. Returns the child's status once it has ended, or
 * else -1. */
static int await(pid_t child, double deadline, double weight) {
  sigset_t changes;
  sigemptyset(&changes);
  sigaddset(&changes, SIGCHLD);
  for (;;) {
    struct rusage usage;
    int status;
    for (pid_t pid; (pid = wait4(-1, &status, WNOHANG | __WALL, &usage)) > 0;) {
      if (WIFSTOPPED(status)) {
        sample_stopped(pid, status, weight);
      } else if (pid == child) {
        /* Only their ratio is used. These include the processes that were too short to be seen. */
        user_ticks = usage.ru_utime.tv_sec + usage.ru_utime.tv_usec / 1e6;
        system_ticks = usage.ru_stime.tv_sec + usage.ru_stime.tv_usec / 1e6;
        return status;
      }
    }
    double left = deadline - now();
    if (left <= 0) return -1;
    sigtimedwait(&changes, NULL, &(struct timespec){left, (left - (long)left) * 1e9});
  }
}

static int sample(pid_t child, const char *file, double start) {
  cpu_set_t allowed;
  int cpus = sched_getaffinity(0, sizeof allowed, &allowed) ? INT_MAX : CPU_COUNT(&allowed), status;
  double last = start, next_scan = 0, next_write = 0.25, cost = 0, weight = 1;
  void (*visit)(pid_t, pid_t) = uses_perf ? NULL : interrupt_thread;
  for (;;) {
    double tick = uses_perf ? PERF_TICK : PTRACE_TICK;
    if (tick < cost / MOST_LOAD) tick = cost / MOST_LOAD;
    /* The jitter keeps the looks out of step with the program. */
    status = await(child, now() + tick * (0.5 + drand48()), weight);
    double time = now(), used = clock_seconds(CLOCK_THREAD_CPUTIME_ID);
    if (status >= 0) {
      drain_perf(weight);
      write_profile(file, 1, time - start);
      return status;
    }

    struct census census = take_census(visit);
    cost += (clock_seconds(CLOCK_THREAD_CPUTIME_ID) - used - cost) / 16;
    if (!census.threads || time > next_scan) {
      find_descendants();
      next_scan = time + (time - start < SCAN_INTERVAL ? 0 : SCAN_INTERVAL);
      if (!census.threads) census = take_census(visit);
    }
    seconds_by_processes[at_most(census.processes, MOST_COUNTED - 1)] += time - last;
    seconds_by_threads[at_most(census.most_threads_in_one, MOST_COUNTED - 1)] += time - last;

    /* Threads that run side by side share the wall time. */
    int running = census.threads ? census.threads : 1;
    weight = uses_perf ? 1.0 / at_most(running, cpus) : tick / running;
    drain_perf(weight);
    last = time;
    if (time - start > next_write) {
      write_profile(file, 0, time - start);
      next_write = 1.25 * (time - start);
    }
  }
}

int main(int count, char **words) {
  sigset_t all, inherited;
  if (count < 4) return 2;
  if (!strcmp(words[2], "perf")) {
    samples_kernel = open_perf(1);
    uses_perf = samples_kernel || open_perf(0);
  }
  /* A signal to the process group is meant for the command. */
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &inherited);
  double start = now();
  pid_t child = fork();
  if (!child) {
    sigprocmask(SIG_SETMASK, &inherited, NULL);
    execvp(words[3], words + 3);
    _exit(127);
  }
  if (child < 0) return 126;
  int status = sample(child, words[1], start);
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
