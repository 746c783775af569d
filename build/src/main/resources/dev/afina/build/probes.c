/*
 * Times nests and hashes what they wrote. Each process keeps one record in a mapped file in the
 * folder AFINA_RECORDS, so the record is whole even if the process crashes. ProbeRecord.java reads
 * it, and Watch.java writes AFINA_WATCH. AFINA_SUMS lists the nests whose reals are also summed,
 * so that Sums.java can compare them within a tolerance.
 */
#include "runtime.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define FORMAT 2
#define CHECKPOINTS 96
#define CALLS_PER_STRIDE 1024
#define LONGEST_STRIDE 61
#define WATCH_PERIOD_NANOS 10000000
/* A prime, so that no usual row length puts a whole column in one bucket. */
#define BUCKETS 4093
/* Sums of smaller reals cannot overflow. */
#define LARGEST_SUMMED 1e280

#define ADD(field, amount) __atomic_add_fetch(&(field), amount, __ATOMIC_RELAXED)
#define GET(field) __atomic_load_n(&(field), __ATOMIC_RELAXED)
#define SET(field, value) __atomic_store_n(&(field), value, __ATOMIC_RELAXED)
#define PER_THREAD static __thread __attribute__((tls_model("initial-exec")))

struct nest {
  int64_t calls, nanos, threads, first_entry;
  /* How many threads are in a timed call, and when the last of them entered it. */
  int64_t inside, entered;
  /* Of all that it wrote, and of the part that is not summed. */
  uint64_t hash, exact_hash;
  /* Which of the record's sums are its own, counted from 1. */
  int64_t sums_number;
  /* The calls and their time so far, at counts that are the same in every run. */
  struct { int64_t calls, nanos; } checkpoints[CHECKPOINTS];
};

/* The n-th real that a call wrote goes to bucket n % BUCKETS, times a weight that depends on n. */
struct bucket {
  double sum, magnitude;
};

struct sums {
  int64_t locked;
  struct bucket buckets[BUCKETS];
};

/* The sums follow the nests. */
struct record {
  int64_t format, nest_count, sums_count, start, last_seen, stopped;
  struct nest nests[];
};

/* One thread's view of one nest. Only one call in a stride is timed, and it stands for them all. */
struct lane {
  int64_t calls, nanos, entered, next_checkpoint;
  int stride, calls_to_skip, checkpoint, timing;
};

/* A nest on trial. A negative checkpoint asks for the whole run. */
struct watch {
  int id, checkpoint;
  long long lost_nanos, abandon_nanos;
};

/* Exported, so that a program and its shared libraries, which each hold this file, share them. */
struct record *afina_record;
int64_t afina_clock_cost;
static char decided_path[PATH_MAX];
PER_THREAD struct lane *lanes;
PER_THREAD uint64_t observed_sum, observed_exact_sum, observed_place, observed_reals;
PER_THREAD struct bucket *buckets;

static void fail(const char *what) {
  perror(what);
  abort();
}

static __attribute__((noinline)) void begin_timed_call(int id) {
  struct nest *nest = &afina_record->nests[id];
  if (!lanes && !(lanes = calloc(afina_record->nest_count, sizeof *lanes))) fail("afina: probes");
  struct lane *lane = &lanes[id];
  if (lane->calls == 0 && ADD(nest->threads, 1) == 1) {
    nest->first_entry = afina_now();
    afina_jump_clocks();
  }
  int64_t stride = lane->calls / CALLS_PER_STRIDE | 1;
  lane->stride = stride < LONGEST_STRIDE ? (int)stride : LONGEST_STRIDE;
  lane->calls_to_skip = lane->stride - 1;
  lane->timing = 1;
  SET(nest->entered, afina_now());
  ADD(nest->inside, 1);
  lane->entered = afina_now();
}

static __attribute__((noinline)) void end_timed_call(int id) {
  int64_t now = afina_now();
  struct nest *nest = &afina_record->nests[id];
  struct lane *lane = &lanes[id];
  int64_t nanos = now - lane->entered - afina_clock_cost;
  nanos = (nanos > 0 ? nanos : 1) * lane->stride;
  lane->timing = 0;
  lane->calls += lane->stride;
  lane->nanos += nanos;
  ADD(nest->inside, -1);
  ADD(nest->calls, lane->stride);
  ADD(nest->nanos, nanos);
  SET(afina_record->last_seen, now);
  if (lane->calls >= lane->next_checkpoint && lane->checkpoint < CHECKPOINTS) {
    SET(nest->checkpoints[lane->checkpoint].calls, lane->calls);
    SET(nest->checkpoints[lane->checkpoint].nanos, lane->nanos);
    lane->checkpoint++;
    lane->next_checkpoint = lane->calls + lane->calls / 4 + 1;
  }
}

void afina_enter(int id) {
  if (lanes && lanes[id].calls_to_skip > 0) {
    lanes[id].calls_to_skip--;
  } else if (afina_record) {
    begin_timed_call(id);
  }
}

void afina_leave(int id) {
  if (lanes && lanes[id].timing) end_timed_call(id);
}

/* A bijection, so a change to one value always changes the sum. */
static inline uint64_t scramble(uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93u;
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93u;
  return bits ^ bits >> 32;
}

static inline uint64_t observe(uint64_t bits) {
  observed_place += 0x9e3779b97f4a7c15u;
  uint64_t term = scramble(bits + observed_place);
  observed_sum += term;
  return term;
}

void afina_observe_integer(long long value) { observed_exact_sum += observe((uint64_t)value); }

/* From 1 to 2, of either sign, so that errors which share a bucket do not cancel. */
static inline double weight(void) {
  uint64_t bits = (scramble(observed_place) & 0x800fffffffffffffu) | 0x3ff0000000000000u;
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static void add_to_bucket(double value) {
  if (!buckets && !(buckets = calloc(BUCKETS, sizeof *buckets))) fail("afina: probes");
  struct bucket *bucket = &buckets[observed_reals++ % BUCKETS];
  double term = weight() * value;
  bucket->sum += term;
  bucket->magnitude += __builtin_fabs(term);
}

/* Which NaN an operation gives depends on the order of its operands, which is the compiler's. */
void afina_observe_real(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  uint64_t term = observe(value == value ? bits : UINT64_MAX);
  if (!afina_record || !afina_record->sums_count) return;
  if (__builtin_fabs(value) < LARGEST_SUMMED) {
    add_to_bucket(value);
  } else {
    observed_exact_sum += term;
  }
}

static void hand_in_buckets(struct nest *nest) {
  size_t used = observed_reals < BUCKETS ? observed_reals : BUCKETS;
  if (nest->sums_number) {
    struct sums *all = (struct sums *)&afina_record->nests[afina_record->nest_count];
    struct sums *sums = &all[nest->sums_number - 1];
    while (__atomic_exchange_n(&sums->locked, 1, __ATOMIC_ACQUIRE)) sched_yield();
    for (size_t index = 0; index < used; index++) {
      sums->buckets[index].sum += buckets[index].sum;
      sums->buckets[index].magnitude += buckets[index].magnitude;
    }
    __atomic_store_n(&sums->locked, 0, __ATOMIC_RELEASE);
  }
  memset(buckets, 0, used * sizeof *buckets);
}

/* Calls are summed, so their order among threads and processes does not matter. */
void afina_seal(int id) {
  if (afina_record) {
    struct nest *nest = &afina_record->nests[id];
    ADD(nest->hash, scramble(observed_sum + 1));
    if (afina_record->sums_count) ADD(nest->exact_hash, scramble(observed_exact_sum + 1));
    if (observed_reals) hand_in_buckets(nest);
  }
  observed_sum = observed_exact_sum = observed_place = observed_reals = 0;
}

static int64_t nanos_so_far(struct nest *nest) {
  int64_t finished = GET(nest->nanos);
  return finished + (GET(nest->inside) ? afina_now() - GET(nest->entered) : 0);
}

/* Whether each nest on trial is timed or has lost, or one is so slow that the others must wait. */
static int is_trial_over(const char *watches) {
  struct watch watch;
  int length, undecided = 0;
  for (; sscanf(watches, "%d %d %lld %lld%n", &watch.id, &watch.checkpoint, &watch.lost_nanos,
                &watch.abandon_nanos, &length) == 4;
       watches += length) {
    struct nest *nest = &afina_record->nests[watch.id];
    int64_t nanos = nanos_so_far(nest);
    int timed = watch.checkpoint >= 0 && GET(nest->checkpoints[watch.checkpoint].nanos);
    if (nanos > watch.abandon_nanos) return 1;
    if (!timed && nanos <= watch.lost_nanos) undecided++;
  }
  return !undecided;
}

static void *watch_trial(void *watches) {
  const struct timespec period = {0, WATCH_PERIOD_NANOS};
  while (!is_trial_over(watches)) nanosleep(&period, NULL);
  SET(afina_record->last_seen, afina_now());
  SET(afina_record->stopped, 1);
  close(creat(decided_path, 0600));
  _exit(0);
}

static void start_watching(const char *watches) {
  pthread_t watcher;
  sigset_t all, before;
  /* The program's signals must still go to the program's threads. */
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  if (pthread_create(&watcher, NULL, watch_trial, strdup(watches))) fail("afina: watcher");
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static int64_t measure_clock_cost(void) {
  int64_t least = INT64_MAX;
  for (int attempt = 0; attempt < 16; attempt++) {
    int64_t before = afina_now(), cost = afina_now() - before;
    if (cost < least) least = cost;
  }
  return least;
}

/* Counts the nests in a list of ids. Given a record, it also gives each its sums. */
static int number_sums(const char *ids, struct record *record) {
  int count = 0;
  for (int id, length; ids && sscanf(ids, "%d%n", &id, &length) == 1; ids += length) {
    count++;
    if (record) record->nests[id].sums_number = count;
  }
  return count;
}

/* A program that the build itself runs has no folder for records, and its probes do nothing. */
__attribute__((constructor(102))) static void open_record(void) {
  const char *folder = getenv("AFINA_RECORDS"), *nests = getenv("AFINA_NESTS");
  const char *watches = getenv("AFINA_WATCH"), *summed = getenv("AFINA_SUMS");
  if (afina_record || !folder || !nests) return;
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/probes-XXXXXX", folder);
  size_t size = sizeof *afina_record + atoi(nests) * sizeof *afina_record->nests +
                number_sums(summed, NULL) * sizeof(struct sums);
  int file = mkstemp(path);
  if (file < 0 || posix_fallocate(file, 0, size)) fail(path);
  afina_record = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (afina_record == MAP_FAILED) fail(path);
  close(file);
  afina_clock_cost = measure_clock_cost();
  afina_record->nest_count = atoi(nests);
  afina_record->sums_count = number_sums(summed, afina_record);
  afina_record->start = afina_record->last_seen = afina_now();
  afina_record->format = FORMAT;
  snprintf(decided_path, sizeof decided_path, "%s/decided", folder);
  if (watches) start_watching(watches);
}
