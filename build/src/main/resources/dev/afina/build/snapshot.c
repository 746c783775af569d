/*
 * Races the versions of a nest on one call. Each runs in a forked child, which has the program's
 * state at the nest's entry, and ends when the nest does. The parent then goes on with the leader.
 */
#include "runtime.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* A version is stopped once it has taken this many times as long as the one to beat. */
#define LOSING 1.25
#define JITTER_NANOS (3 * NANOS_PER_MILLI)
/* What a child may take to copy its memory. */
#define COPYING_NANOS (60 * (int64_t)NANOS_PER_SECOND)
#define OMP_PAUSE_HARD 2
#define PAGES_AT_ONCE 4096

extern int omp_get_level(void) __attribute__((weak));
extern int omp_pause_resource_all(int) __attribute__((weak));

/* What a child sends when it starts the nest, and again when it has ended it. */
struct message {
  int64_t now, ran;
};

static int to_parent = -1;

struct mapping {
  char *start, *end;
  int shared;
};

/* Finds the next writable mapping, other than those of the records. */
static int next_mapping(FILE *maps, struct mapping *mapping) {
  char line[4352], access[5];
  while (fgets(line, sizeof line, maps)) {
    if (sscanf(line, "%p-%p %4s", (void **)&mapping->start, (void **)&mapping->end, access) == 3 &&
        access[1] == 'w' && mapping->start != (char *)afina_record && !strstr(line, "/racing")) {
      mapping->shared = access[3] == 's';
      return 1;
    }
  }
  return 0;
}

/* A child would write through a shared mapping, and change the parent's memory or a file. */
static int has_private_memory(void) {
  FILE *maps = fopen("/proc/self/maps", "re");
  if (!maps) return 0;
  struct mapping mapping = {0};
  while (next_mapping(maps, &mapping) && !mapping.shared) {}
  fclose(maps);
  return !mapping.shared;
}

/* The number in the first line of a file that fits `format`, or else `otherwise`. */
static long long number_in(const char *path, const char *format, long long otherwise) {
  FILE *file = fopen(path, "re");
  char line[256];
  while (file && fgets(line, sizeof line, file) && sscanf(line, format, &otherwise) != 1) {}
  if (file) fclose(file);
  return otherwise;
}

/* A child copies all that the parent holds, and the nest may touch more. */
static int has_room_for_a_copy(void) {
  long long needed = 2 * 1024 * number_in("/proc/self/status", "RssAnon: %lld", 0);
  return needed < 1024 * number_in("/proc/meminfo", "MemAvailable: %lld", 0) &&
         needed < number_in("/sys/fs/cgroup/memory.max", "%lld", INT64_MAX) / 2;
}

/* A child has none of the threads in OpenMP's pool, and would wait for them for ever. */
static int end_openmp_threads(void) {
  if (!omp_get_level) return 1;
  if (omp_get_level() > 0 || !omp_pause_resource_all) return 0;
  omp_pause_resource_all(OMP_PAUSE_HARD);
  return 1;
}

/* Takes the copy-on-write faults now, so that they do not count against the version. */
static void copy_resident_pages(void) {
  FILE *maps = fopen("/proc/self/maps", "re");
  long page = sysconf(_SC_PAGESIZE);
  unsigned char resident[PAGES_AT_ONCE];
  for (struct mapping mapping; maps && next_mapping(maps, &mapping);) {
    for (char *start = mapping.start; start < mapping.end; start += PAGES_AT_ONCE * page) {
      long pages = (mapping.end - start) / page;
      if (pages > PAGES_AT_ONCE) pages = PAGES_AT_ONCE;
      if (mincore(start, pages * page, resident)) break;
      for (long index = 0; index < pages; index++) {
        volatile char *byte = start + index * page;
        if (resident[index] & 1) *byte = *byte;
      }
    }
  }
}

static void send_time(int ran) {
  struct message message = {afina_now(), ran};
  if (write(to_parent, &message, sizeof message) != sizeof message) _exit(1);
}

static void become_child(int pipe) {
  static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
  to_parent = pipe;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (size_t index = 0; index < sizeof fatal / sizeof *fatal; index++) signal(fatal[index], SIG_DFL);
  copy_resident_pages();
  prctl(PR_SET_DUMPABLE, 0);
  send_time(0);
}

/* It leaves without flushing, since what the program has buffered is the parent's to write. */
void afina_end_snapshot(int ran) {
  if (to_parent < 0) return;
  send_time(ran);
  _exit(0);
}

enum reply { REPLIED, LATE, GONE };

static enum reply await(int pipe, int64_t deadline, struct message *message) {
  for (struct pollfd child = {pipe, POLLIN, 0};;) {
    int64_t left = deadline - afina_now();
    if (poll(&child, 1, left <= 0 ? 0 : left > NANOS_PER_SECOND ? 1000 : left / NANOS_PER_MILLI + 1) > 0) {
      return read(pipe, message, sizeof *message) == sizeof *message ? REPLIED : GONE;
    }
    if (left <= 0) return LATE;
  }
}

/* The child's time; negative if it was stopped, and 0 if it died. */
static int64_t time_child(struct race *race, int version, pid_t child, int pipe, int64_t limit) {
  struct message start, end;
  int began = await(pipe, afina_now() + COPYING_NANOS, &start) == REPLIED, status = 0;
  enum reply reply = began ? await(pipe, start.now + limit, &end) : LATE;
  if (reply != GONE) kill(child, SIGKILL);
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {}
  int signal = WIFSIGNALED(status) ? WTERMSIG(status) : SIGKILL;
  /* The kernel kills a child for want of memory, which is not the version's fault. */
  if (!began || (reply == GONE && (signal == SIGKILL || version == 0))) {
    race->snapshots = SNAPSHOT_REFUSED;
    return 0;
  }
  if (reply == GONE) race->versions[version].signal = signal;
  if (reply != REPLIED) return reply == LATE ? -limit : 0;
  int64_t nanos = end.now > start.now ? end.now - start.now : 1;
  race->versions[version].nanos += nanos;
  if (end.ran != version) race->versions[version].declined_nanos += nanos;
  return nanos;
}

/* In the parent it returns what time_child does, and in the child, 0. */
static int64_t run_child(struct race *race, int version, int64_t limit) {
  int ends[2];
  int piped = !pipe2(ends, O_CLOEXEC);
  pid_t child = piped ? fork() : -1;
  int64_t nanos = 0;
  if (child == 0) {
    become_child(ends[1]);
    return 0;
  }
  if (piped) close(ends[1]);
  if (child > 0) {
    nanos = time_child(race, version, child, ends[0], limit);
  } else {
    race->snapshots = SNAPSHOT_REFUSED;
  }
  if (piped) close(ends[0]);
  return nanos;
}

/* The references come first and run to their end, since they set the limit for the others. */
static int run_block(struct race *race, struct block *block, int64_t trips) {
  struct size_class *class = &race->classes[block->size_class];
  int64_t alive = race->rules.field & ~class->dropped, to_beat = 0;
  int64_t groups[] = {alive & race->rules.references, alive & ~race->rules.references};
  for (int group = 0; group < 2; group++) {
    EACH_VERSION(version, groups[group]) {
      int64_t limit = group && to_beat ? LOSING * to_beat + JITTER_NANOS : race->rules.hung_nanos;
      int64_t nanos = run_child(race, version, limit);
      if (to_parent >= 0) return version;
      if (race->snapshots == SNAPSHOT_REFUSED) return -1;
      block->nanos[version] = (double)nanos / trips;
      if (!nanos) class->dropped |= BIT(version);
      /* With several runs, it must be known of each whether a version loses to the original in it. */
      int sets_limit = afina_trial.several_runs ? version == 0 : nanos < to_beat;
      if (nanos > 0 && (!to_beat || sets_limit)) to_beat = nanos;
    }
  }
  afina_close_block(race, block);
  return -1;
}

int afina_race_snapshot(struct race *race, int size_class, int64_t trips) {
  struct size_class *class = &race->classes[size_class];
  if (GET(afina_record->nests[race->rules.id].threads) > 1 || !has_private_memory() ||
      !has_room_for_a_copy() || !end_openmp_threads()) {
    SET(race->snapshots, SNAPSHOT_REFUSED);
    return -1;
  }
  /* The program must not hear of these children, nor reap them. */
  struct sigaction unhandled = {.sa_handler = SIG_DFL}, handled;
  int error = errno, version = -1;
  sigaction(SIGCHLD, &unhandled, &handled);
  SET(race->snapshots, SNAPSHOT_TAKEN);
  while (version < 0 && !class->decided && race->snapshots == SNAPSHOT_TAKEN) {
    struct block *block = afina_open_block(race, size_class);
    if (block) version = run_block(race, block, trips);
  }
  sigaction(SIGCHLD, &handled, NULL);
  errno = error;
  return version;
}
