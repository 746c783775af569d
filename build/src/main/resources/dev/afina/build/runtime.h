/* What the parts of the probe runtime share. ProbeRecord.java reads these structures. */
#define _GNU_SOURCE
#include <stdint.h>

#define NANOS_PER_SECOND 1000000000
#define NANOS_PER_MILLI 1000000

/* The original is version 0. */
#define MOST_VERSIONS 16
/* Two for each doubling of the outermost loop's extent. */
#define SIZE_CLASSES 48
#define MOST_BLOCKS 512
/* A prime, so that no usual row length puts a whole column in one bucket. */
#define BUCKETS 4093

#define ADD(field, amount) __atomic_add_fetch(&(field), amount, __ATOMIC_RELAXED)
#define GET(field) __atomic_load_n(&(field), __ATOMIC_RELAXED)
#define SET(field, value) __atomic_store_n(&(field), value, __ATOMIC_RELAXED)
#define PER_THREAD static __thread __attribute__((tls_model("initial-exec")))
#define BIT(number) ((int64_t)1 << (number))
#define EACH_VERSION(version, set)                       \
  for (int version = 0; version < MOST_VERSIONS; version++) \
    if (BIT(version) & (set))

struct nest {
  int64_t calls, nanos, threads, first_entry;
  /* Of all that it wrote, and of the part that is not summed. */
  uint64_t hash, exact_hash;
  /* Which of the record's sums and races are its own, counted from 1. */
  int64_t sums_number, race_number;
};

/* The n-th real that a call wrote goes to bucket n % BUCKETS, times a weight that depends on n. */
struct bucket {
  double sum, magnitude;
};

struct sums {
  int64_t locked;
  struct bucket buckets[BUCKETS];
};

/* How one nest is raced. RaceRules.java writes these, in this order, and explains them. */
struct rules {
  int64_t id, field, references, first, snapshot_classes, most_blocks, all_calls;
  int64_t expected_nanos, least_nanos, losing_nanos, hung_nanos;
};

/* One timing of each version that is still in the race, on calls of one size. */
struct block {
  int64_t size_class, complete;
  /* For each trip of the outermost loop. It is negative if the version was stopped after so long. */
  double nanos[MOST_VERSIONS];
};

/* Calls of about one size. They have a race of their own. */
struct size_class {
  int64_t calls, trips, nanos, longest_nanos;
  int64_t dropped, leader, blocks, decided;
};

enum snapshots { NO_SNAPSHOT, SNAPSHOT_TAKEN, SNAPSHOT_REFUSED };

struct race {
  int64_t block_count, snapshots;
  /* The calls that are under way should end by then. */
  int64_t deadline, overdue;
  struct {
    /* How many threads are in it, and the signal by which it ended a snapshot. */
    int64_t inside, signal;
    /* Its time in all, and in the calls that its guard left to the original. */
    int64_t nanos, declined_nanos;
  } versions[MOST_VERSIONS];
  struct size_class classes[SIZE_CLASSES];
  struct block blocks[MOST_BLOCKS];
  struct rules rules;
  int64_t locked;
};

/* The nests are followed by the sums, and those by the races. */
struct record {
  int64_t format, nest_count, sums_count, race_count, start, last_seen, stopped;
  struct nest nests[];
};

/* What holds for all races of a run. RaceRules.java writes these, in this order. */
struct trial {
  int64_t seed, stops, halves, several_runs, patience_nanos;
};

extern struct record *afina_record;
extern struct trial afina_trial;

static inline struct sums *all_sums(void) {
  return (struct sums *)&afina_record->nests[afina_record->nest_count];
}

static inline struct race *all_races(void) {
  return (struct race *)&all_sums()[afina_record->sums_count];
}

/* A bijection, so a change to one value always changes a sum of them. */
static inline uint64_t scramble(uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93u;
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93u;
  return bits ^ bits >> 32;
}

/* clocks.c: nanoseconds on a clock that is never skewed, and that all processes share. */
int64_t afina_now(void);

/* clocks.c: moves the program's clocks forward, if they are being skewed. */
void afina_jump_clocks(void);

/* probes.c */
void *afina_allocate(int64_t count, int64_t size);
void afina_lock(int64_t *locked);
void afina_unlock(int64_t *locked);

/* race.c: null if the race has no room for another. */
struct block *afina_open_block(struct race *race, int size_class);
void afina_close_block(struct race *race, struct block *block);

/* snapshot.c: returns the version to run in a child, and -1 in the process that called it. */
int afina_race_snapshot(struct race *race, int size_class, int64_t trips);
/* snapshot.c: ends the process if it is such a child. */
void afina_end_snapshot(int ran);

/* watcher.c */
void afina_start_watcher(const char *folder);
