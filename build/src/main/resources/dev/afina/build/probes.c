/*
 * Times nests and hashes what they wrote. Each process keeps one record in a mapped file in the
 * folder AFINA_RECORDS, so the record is whole even if the process crashes. AFINA_SUMS lists the
 * nests whose reals are also summed, so that BucketSums.java can compare them within a tolerance.
 * AFINA_RACE holds a struct trial, and then a struct rules for each nest that has several versions.
 */
#include "runtime.h"

#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define FORMAT 3
#define CALLS_PER_STRIDE 1024
#define LONGEST_STRIDE 61
/* Sums of smaller reals cannot overflow. */
#define LARGEST_SUMMED 1e280

/* One thread's view of one nest. Only one call in a stride is timed, and it stands for them all. */
struct lane {
  int64_t calls, entered;
  int stride, calls_to_skip, timing;
};

/* Exported, so that a program and its shared libraries, which each hold this file, share them. */
struct record *afina_record;
struct trial afina_trial;
int64_t afina_clock_cost;
PER_THREAD struct lane *lanes;
PER_THREAD uint64_t observed_sum, observed_exact_sum, observed_place, observed_reals;
PER_THREAD struct bucket *buckets;

static void fail(const char *what) {
  perror(what);
  abort();
}

void *afina_allocate(int64_t count, int64_t size) {
  void *memory = calloc(count, size);
  if (!memory) fail("afina: probes");
  return memory;
}

void afina_lock(int64_t *locked) {
  while (__atomic_exchange_n(locked, 1, __ATOMIC_ACQUIRE)) sched_yield();
}

void afina_unlock(int64_t *locked) { __atomic_store_n(locked, 0, __ATOMIC_RELEASE); }

static __attribute__((noinline)) void begin_timed_call(int id) {
  struct nest *nest = &afina_record->nests[id];
  if (!lanes) lanes = afina_allocate(afina_record->nest_count, sizeof *lanes);
  struct lane *lane = &lanes[id];
  if (lane->calls == 0 && ADD(nest->threads, 1) == 1) {
    nest->first_entry = afina_now();
    afina_jump_clocks();
  }
  int64_t stride = lane->calls / CALLS_PER_STRIDE | 1;
  lane->stride = stride < LONGEST_STRIDE ? (int)stride : LONGEST_STRIDE;
  lane->calls_to_skip = lane->stride - 1;
  lane->timing = 1;
  lane->entered = afina_now();
}

static __attribute__((noinline)) void end_timed_call(int id) {
  int64_t now = afina_now();
  struct nest *nest = &afina_record->nests[id];
  struct lane *lane = &lanes[id];
  int64_t nanos = now - lane->entered - afina_clock_cost;
  lane->timing = 0;
  lane->calls += lane->stride;
  ADD(nest->calls, lane->stride);
  ADD(nest->nanos, (nanos > 0 ? nanos : 1) * lane->stride);
  SET(afina_record->last_seen, now);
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
  if (!buckets) buckets = afina_allocate(BUCKETS, sizeof *buckets);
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
    struct sums *sums = &all_sums()[nest->sums_number - 1];
    afina_lock(&sums->locked);
    for (size_t index = 0; index < used; index++) {
      sums->buckets[index].sum += buckets[index].sum;
      sums->buckets[index].magnitude += buckets[index].magnitude;
    }
    afina_unlock(&sums->locked);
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

/* Fills a structure of words from the numbers at the start of `text`, and moves past them. */
static int read_words(const char **text, void *structure, size_t size) {
  for (size_t index = 0; index < size / sizeof(int64_t); index++) {
    char *end;
    ((int64_t *)structure)[index] = strtoll(*text, &end, 10);
    if (end == *text) return 0;
    *text = end;
  }
  return 1;
}

/* Counts the races in `text`. Given a record, it also gives each its rules. */
static int number_races(const char *text, struct record *record) {
  int count = 0;
  if (!text || !read_words(&text, &afina_trial, sizeof afina_trial)) return 0;
  for (struct rules rules; read_words(&text, &rules, sizeof rules); count++) {
    if (record) {
      all_races()[count].rules = rules;
      record->nests[rules.id].race_number = count + 1;
    }
  }
  return count;
}

/* A program that the build itself runs has no folder for records, and its probes do nothing. */
__attribute__((constructor(102))) static void open_record(void) {
  const char *folder = getenv("AFINA_RECORDS"), *nests = getenv("AFINA_NESTS");
  const char *races = getenv("AFINA_RACE"), *summed = getenv("AFINA_SUMS");
  if (afina_record || !folder || !nests) return;
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/probes-XXXXXX", folder);
  size_t size = sizeof *afina_record + atoi(nests) * sizeof *afina_record->nests +
                number_sums(summed, NULL) * sizeof(struct sums) +
                number_races(races, NULL) * sizeof(struct race);
  int file = mkstemp(path);
  if (file < 0 || posix_fallocate(file, 0, size)) fail(path);
  afina_record = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (afina_record == MAP_FAILED) fail(path);
  close(file);
  afina_clock_cost = measure_clock_cost();
  afina_record->nest_count = atoi(nests);
  afina_record->sums_count = number_sums(summed, afina_record);
  afina_record->race_count = number_races(races, afina_record);
  afina_record->start = afina_record->last_seen = afina_now();
  afina_record->format = FORMAT;
  if (afina_record->race_count) afina_start_watcher(folder);
}
