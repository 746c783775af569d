/*
 * Makes the program's clocks run AFINA_CLOCK_RATE times too fast. Whatever it prints about time
 * then differs from an ordinary run, however few digits it shows, and no time is spent waiting.
 *
 * These definitions take the place of the C library's, for the Fortran, OpenMP and MPI libraries
 * too. They are weak, since a program may use a name such as `times` for something of its own.
 */
#include "runtime.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

#define REPLACES __attribute__((weak))
#define JUMP_NANOS 1370000000
#define NANOS_PER_MICRO 1000

/* Serves before the C library's quicker function is found, and in a static executable. */
static int ask_kernel(clockid_t clock, struct timespec *now) {
  return (int)syscall(SYS_clock_gettime, clock, now);
}

static int (*read_true_clock)(clockid_t, struct timespec *) = ask_kernel;
static double excess_rate;
/* How many times as long as the first node this one takes. The probes count in the former's time. */
static double pace = 1;
static int64_t started;
static int64_t jumped;

int64_t afina_now(void) {
  struct timespec now;
  read_true_clock(CLOCK_MONOTONIC, &now);
  int64_t nanos = (int64_t)now.tv_sec * NANOS_PER_SECOND + now.tv_nsec;
  return pace == 1 ? nanos : (int64_t)(nanos / pace);
}

void afina_jump_clocks(void) {
  if (excess_rate > 0) __atomic_add_fetch(&jumped, JUMP_NANOS, __ATOMIC_RELAXED);
}

__attribute__((constructor(101))) static void set_rate(void) {
  /* By name, since the next definition in line may be this file's again, in a shared library. */
  void *library = dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD);
  void *library_function = library ? dlsym(library, "clock_gettime") : NULL;
  const char *rate = getenv("AFINA_CLOCK_RATE"), *own_pace = getenv("AFINA_PACE");
  if (own_pace) pace = atof(own_pace);
  if (library_function) read_true_clock = library_function;
  started = afina_now();
  if (rate) excess_rate = atof(rate) - 1;
}

static int64_t skewed_cpu_time(int64_t nanos) {
  return nanos + (int64_t)(excess_rate * nanos) + __atomic_load_n(&jumped, __ATOMIC_RELAXED);
}

static int read_skewed_clock(clockid_t clock, struct timespec *now) {
  int failed = read_true_clock(clock, now);
  if (failed || excess_rate == 0) return failed;
  int64_t nanos = (int64_t)now->tv_sec * NANOS_PER_SECOND + now->tv_nsec;
  int counts_cpu = clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID;
  int64_t passed = counts_cpu ? nanos : afina_now() - started;
  nanos += skewed_cpu_time(passed) - passed;
  now->tv_sec = nanos / NANOS_PER_SECOND;
  now->tv_nsec = nanos % NANOS_PER_SECOND;
  return 0;
}

static int64_t skewed_nanos(clockid_t clock) {
  struct timespec now;
  read_skewed_clock(clock, &now);
  return (int64_t)now.tv_sec * NANOS_PER_SECOND + now.tv_nsec;
}

static struct timeval as_timeval(int64_t nanos) {
  return (struct timeval){nanos / NANOS_PER_SECOND, nanos % NANOS_PER_SECOND / NANOS_PER_MICRO};
}

REPLACES int clock_gettime(clockid_t clock, struct timespec *now) {
  return read_skewed_clock(clock, now);
}

REPLACES int timespec_get(struct timespec *now, int base) {
  return base == TIME_UTC && read_skewed_clock(CLOCK_REALTIME, now) == 0 ? base : 0;
}

/* Under another name, since glibc before 2.31 declares it with another type. */
int replaced_gettimeofday(struct timeval *now, void *zone) __asm__("gettimeofday");

REPLACES int replaced_gettimeofday(struct timeval *now, void *zone) {
  if (zone) syscall(SYS_gettimeofday, NULL, zone);
  *now = as_timeval(skewed_nanos(CLOCK_REALTIME));
  return 0;
}

REPLACES time_t time(time_t *stored) {
  time_t now = skewed_nanos(CLOCK_REALTIME) / NANOS_PER_SECOND;
  if (stored) *stored = now;
  return now;
}

REPLACES clock_t clock(void) {
  return skewed_nanos(CLOCK_PROCESS_CPUTIME_ID) / (NANOS_PER_SECOND / CLOCKS_PER_SEC);
}

REPLACES int getrusage(__rusage_who_t who, struct rusage *usage) {
  int failed = (int)syscall(SYS_getrusage, who, usage);
  if (failed) return failed;
  struct timeval used = usage->ru_utime;
  int64_t nanos = (int64_t)used.tv_sec * NANOS_PER_SECOND + used.tv_usec * NANOS_PER_MICRO;
  usage->ru_utime = as_timeval(skewed_cpu_time(nanos));
  return 0;
}

REPLACES clock_t times(struct tms *used) {
  int64_t tick = NANOS_PER_SECOND / sysconf(_SC_CLK_TCK);
  syscall(SYS_times, used);
  used->tms_utime = skewed_cpu_time(used->tms_utime * tick) / tick;
  return skewed_nanos(CLOCK_MONOTONIC) / tick;
}
