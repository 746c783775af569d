/*
 * Races the versions of a nest from call to call. Calls of one size are dealt out in blocks, in
 * which each version that is left gets one turn, in random order. So no period in the calls can
 * favour a version, and a drift in the machine's speed meets them all alike. Losers are dropped by
 * successive halving.
 */
#include "runtime.h"

#include <stdlib.h>

/* A turn lasts until its calls have taken this long. Shorter calls are not all timed between turns. */
#define TURN_NANOS 30000
#define LONGEST_REST 4096
/* One timing is enough to drop a version only if it has lost more than a busy machine can add. */
#define SURE_LOSS_NANOS (30 * NANOS_PER_MILLI)
#define LEAST_CHALLENGERS 2
/* A call hangs once it has taken a second, and so many times as long as any like it. */
#define HUNG_FACTOR 30
/* A version's first calls fault in its code and its buffers, which can outweigh a short call. */
#define COLD_CALLS 2
#define SHORT_CALL_NANOS NANOS_PER_MILLI

/* One thread's view of the calls of one size. */
struct turn {
  /* Those since the last timed call, and how many more go untimed. */
  int64_t calls, trips, rest;
  int warm, version;
  struct block *block;
  int64_t waiting, turn_nanos, turn_trips;
};

/* One thread's view of one race. */
struct lane {
  uint64_t random;
  /* The call that is being timed; null if there is none. */
  struct turn *timed;
  int64_t entered, trips;
  /* How often each version has been timed in a block, up to COLD_CALLS. */
  unsigned char uses[MOST_VERSIONS];
  struct turn turns[SIZE_CLASSES];
};

PER_THREAD struct lane **lanes;

static int count(int64_t versions) { return __builtin_popcountll(versions); }

static int size_class_of(int64_t trips) {
  int doublings = 63 - __builtin_clzll(trips);
  int number = doublings ? 2 * doublings + (int)(trips >> (doublings - 1) & 1) : 0;
  return number < SIZE_CLASSES ? number : SIZE_CLASSES - 1;
}

static int rising(const void *one, const void *other) {
  return (*(const double *)one > *(const double *)other) -
         (*(const double *)one < *(const double *)other);
}

static double time_in(const struct block *block, int version) {
  return __builtin_fabs(block->nanos[version]);
}

/* The median of a version's part of the time that all of `alive` took in a block. */
static double score(struct block **blocks, int blocks_count, int version, int64_t alive) {
  double parts[MOST_BLOCKS];
  for (int index = 0; index < blocks_count; index++) {
    double all = 0;
    EACH_VERSION(other, alive) all += time_in(blocks[index], other);
    parts[index] = time_in(blocks[index], version) / all;
  }
  qsort(parts, blocks_count, sizeof *parts, rising);
  return (parts[(blocks_count - 1) / 2] + parts[blocks_count / 2]) / 2;
}

/* Whether `version` was so far behind `leader` in every block that noise cannot explain it. */
static int has_lost(struct race *race, struct block **blocks, int blocks_count, int version,
                    int leader) {
  struct size_class *class = &race->classes[blocks[0]->size_class];
  double least = __builtin_inf();
  for (int index = 0; index < blocks_count; index++) {
    double ratio = time_in(blocks[index], version) / time_in(blocks[index], leader);
    if (ratio < least) least = ratio;
  }
  int same_calls = race->snapshots == SNAPSHOT_TAKEN;
  double trips = class->calls ? (double)class->trips / class->calls : BIT(blocks[0]->size_class / 2);
  if (blocks_count == 1 && (least - 1) * time_in(blocks[0], leader) * trips < SURE_LOSS_NANOS) {
    return 0;
  }
  if (BIT(version) & race->rules.references || !afina_trial.halves) {
    return least > 2 && (same_calls || blocks_count >= 3);
  }
  return least > (blocks_count >= 3 ? 1.04 : blocks_count == 2 || same_calls ? 1.2 : 3);
}

static int is_time_to_halve(int64_t blocks) {
  return afina_trial.halves && (blocks == 3 || blocks == 6 || blocks == 10);
}

static void drop_losers(struct race *race, int size_class) {
  struct size_class *class = &race->classes[size_class];
  int64_t alive = race->rules.field & ~class->dropped;
  struct block *blocks[MOST_BLOCKS];
  int blocks_count = 0, leader = -1;
  for (int index = 0; index < race->block_count; index++) {
    struct block *block = &race->blocks[index];
    if (block->size_class == size_class && block->complete) blocks[blocks_count++] = block;
  }
  double scores[MOST_VERSIONS];
  EACH_VERSION(version, alive) {
    scores[version] = score(blocks, blocks_count, version, alive);
    if (leader < 0 || scores[version] < scores[leader]) leader = version;
  }
  if (leader < 0) return;
  int64_t challengers = alive & ~race->rules.references, dropped = class->dropped;
  int staying = (count(challengers) + 1) / 2;
  EACH_VERSION(version, alive & ~BIT(leader)) {
    int rank = 0;
    EACH_VERSION(other, challengers) rank += scores[other] < scores[version];
    int halved = BIT(version) & challengers && is_time_to_halve(class->blocks) &&
                 rank >= staying && rank >= LEAST_CHALLENGERS;
    if (halved || has_lost(race, blocks, blocks_count, version, leader)) dropped |= BIT(version);
  }
  SET(class->dropped, dropped);
  SET(class->leader, leader);
}

struct block *afina_open_block(struct race *race, int size_class) {
  afina_lock(&race->locked);
  struct block *block = race->block_count < MOST_BLOCKS ? &race->blocks[race->block_count++] : NULL;
  if (block) {
    block->size_class = size_class;
  } else {
    SET(race->classes[size_class].decided, 1);
  }
  afina_unlock(&race->locked);
  return block;
}

void afina_close_block(struct race *race, struct block *block) {
  struct size_class *class = &race->classes[block->size_class];
  afina_lock(&race->locked);
  block->complete = 1;
  ADD(class->blocks, 1);
  drop_losers(race, (int)block->size_class);
  if (class->blocks >= race->rules.most_blocks || count(race->rules.field & ~class->dropped) < 2) {
    SET(class->decided, 1);
  }
  afina_unlock(&race->locked);
}

/* What runs while no block is open. */
static int resting_version(struct race *race, struct size_class *class) {
  return (int)(GET(class->blocks) ? GET(class->leader) : race->rules.first);
}

static int is_interleaved(struct race *race) {
  return count(race->rules.field) > 1 && !race->rules.snapshot_classes;
}

static void start_turn(struct lane *lane, struct turn *turn) {
  int skipped = (int)(scramble(lane->random += 0x9e3779b97f4a7c15u) % count(turn->waiting));
  EACH_VERSION(version, turn->waiting) if (skipped-- == 0) turn->version = version;
  turn->waiting &= ~BIT(turn->version);
  turn->turn_nanos = turn->turn_trips = 0;
}

/* Sets the version of a timed call. The first call of a size finds the caches cold, and is in no block. */
static void take_turn(struct race *race, struct lane *lane, int size_class) {
  struct size_class *class = &race->classes[size_class];
  struct turn *turn = &lane->turns[size_class];
  if (turn->block) return;
  turn->version = resting_version(race, class);
  if (turn->warm && is_interleaved(race) && !GET(class->decided) &&
      (turn->block = afina_open_block(race, size_class))) {
    turn->waiting = race->rules.field & ~GET(class->dropped);
    start_turn(lane, turn);
  }
}

static __attribute__((noinline)) struct lane *new_lane(int id) {
  if (!lanes) lanes = afina_allocate(afina_record->nest_count, sizeof *lanes);
  lanes[id] = afina_allocate(1, sizeof **lanes);
  lanes[id]->random = scramble(afina_trial.seed * afina_record->nest_count + id + 1);
  if (ADD(afina_record->nests[id].threads, 1) == 1) afina_record->nests[id].first_entry = afina_now();
  return lanes[id];
}

static struct race *race_of(int id) { return &all_races()[afina_record->nests[id].race_number - 1]; }

static __attribute__((noinline)) int begin_call(int id, int size_class, int64_t trips) {
  struct race *race = race_of(id);
  struct size_class *class = &race->classes[size_class];
  struct lane *lane = lanes[id];
  struct turn *turn = &lane->turns[size_class];
  if (race->rules.snapshot_classes & BIT(size_class) && !turn->warm) {
    int version = afina_race_snapshot(race, size_class, trips);
    if (version >= 0) return version;
  }
  take_turn(race, lane, size_class);
  int64_t allowed = NANOS_PER_SECOND + HUNG_FACTOR * GET(class->longest_nanos);
  if (!turn->warm || allowed > race->rules.hung_nanos) allowed = race->rules.hung_nanos;
  lane->timed = turn;
  lane->trips = trips;
  SET(race->deadline, afina_now() + allowed);
  ADD(race->versions[turn->version].inside, 1);
  lane->entered = afina_now();
  return turn->version;
}

void afina_choose(int id, long long extent, int *version) {
  *version = 0;
  if (!afina_record || !afina_record->nests[id].race_number) return;
  struct lane *lane = lanes && lanes[id] ? lanes[id] : new_lane(id);
  int64_t trips = (int64_t)((extent < 0 ? -(uint64_t)extent : (uint64_t)extent) % INT32_MAX) + 1;
  int size_class = size_class_of(trips);
  struct turn *turn = &lane->turns[size_class];
  turn->calls++;
  turn->trips += trips;
  *version = turn->rest-- > 0 ? turn->version : begin_call(id, size_class, trips);
}

static void count_call(int id, struct size_class *class, struct turn *turn, int ran, int64_t nanos) {
  struct race *race = race_of(id);
  int64_t all = nanos * turn->calls;
  ADD(afina_record->nests[id].calls, turn->calls);
  ADD(afina_record->nests[id].nanos, all);
  ADD(race->versions[turn->version].inside, -1);
  ADD(race->versions[turn->version].nanos, all);
  if (ran != turn->version) ADD(race->versions[turn->version].declined_nanos, all);
  ADD(class->calls, turn->calls);
  ADD(class->trips, turn->trips);
  ADD(class->nanos, all);
  if (nanos > GET(class->longest_nanos)) SET(class->longest_nanos, nanos);
  turn->calls = turn->trips = 0;
  turn->warm = 1;
}

/* Short calls rest between blocks, so that their race is not over within the program's first step. */
static void rest(struct race *race, struct size_class *class, struct turn *turn, int64_t nanos) {
  int64_t wanted = GET(class->decided) ? 0 : race->rules.least_nanos / race->rules.most_blocks;
  int64_t calls = (wanted > TURN_NANOS ? wanted : TURN_NANOS) / nanos;
  turn->version = resting_version(race, class);
  turn->rest = nanos >= TURN_NANOS ? 0 : calls < LONGEST_REST ? calls : LONGEST_REST;
}

static int was_cold(struct lane *lane, struct size_class *class, int version, int64_t nanos) {
  if (lane->uses[version] == COLD_CALLS) return 0;
  lane->uses[version]++;
  int64_t calls = GET(class->calls), usual = calls ? GET(class->nanos) / calls : nanos;
  return usual < SHORT_CALL_NANOS && nanos > usual;
}

static __attribute__((noinline)) void end_call(int id, struct lane *lane, int ran) {
  int64_t now = afina_now(), nanos = now > lane->entered ? now - lane->entered : 1;
  struct race *race = race_of(id);
  struct turn *turn = lane->timed;
  struct size_class *class = &race->classes[turn - lane->turns];
  lane->timed = NULL;
  SET(afina_record->last_seen, now);
  int cold = turn->block && was_cold(lane, class, turn->version, nanos);
  count_call(id, class, turn, ran, nanos);
  if (cold) return;
  if (turn->block) {
    turn->turn_trips += lane->trips;
    if ((turn->turn_nanos += nanos) < TURN_NANOS) return;
    turn->block->nanos[turn->version] = (double)turn->turn_nanos / turn->turn_trips;
    if (turn->waiting) {
      start_turn(lane, turn);
      return;
    }
    afina_close_block(race, turn->block);
    turn->block = NULL;
  }
  rest(race, class, turn, nanos);
}

void afina_finish(int id, int ran) {
  afina_end_snapshot(ran);
  if (lanes && lanes[id] && lanes[id]->timed) end_call(id, lanes[id], ran);
}
