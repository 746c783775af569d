/* The thread that ends a run once its races are decided, or when a version hangs. */
#include "runtime.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define PERIOD_NANOS (10 * NANOS_PER_MILLI)
/* Of a nest's time, for the sizes that are decided; and of all races, once patience has run out. */
#define ENOUGH 0.7

static char decided_path[PATH_MAX];
/* How many of the run's processes still race. Ranks end together, since they wait for each other. */
static int64_t *racing;
static int64_t counted;
static pid_t owner;

static int is_decided(struct race *race) {
  struct rules *rules = &race->rules;
  struct nest *nest = &afina_record->nests[rules->id];
  int64_t nanos = GET(nest->nanos), decided_nanos = 0;
  int64_t decided = 0;
  for (int index = 0; index < SIZE_CLASSES; index++) {
    if (GET(race->classes[index].decided)) {
      decided |= BIT(index);
      decided_nanos += GET(race->classes[index].nanos);
    }
  }
  if (rules->snapshot_classes) {
    return !(rules->snapshot_classes & ~decided) || GET(race->snapshots) == SNAPSHOT_REFUSED;
  }
  if (rules->all_calls) return GET(nest->calls) >= rules->all_calls || nanos > rules->losing_nanos;
  return decided && nanos >= rules->least_nanos && decided_nanos >= ENOUGH * nanos;
}

static int are_all_decided(void) {
  double all = 0, decided = 0;
  for (int index = 0; index < afina_record->race_count; index++) {
    struct race *race = &all_races()[index];
    all += race->rules.expected_nanos;
    if (is_decided(race)) {
      decided += race->rules.expected_nanos;
    } else if (GET(race->snapshots) == SNAPSHOT_TAKEN) {
      return 0;
    }
  }
  int patient = afina_now() - afina_record->start < afina_trial.patience_nanos;
  return decided >= (patient ? all : ENOUGH * all);
}

/* The original may take as long as it likes. */
static int hangs(void) {
  for (int index = 0; index < afina_record->race_count; index++) {
    struct race *race = &all_races()[index];
    int64_t now = afina_now();
    EACH_VERSION(version, race->rules.field & ~BIT(0)) {
      if (GET(race->versions[version].inside) && now > GET(race->deadline)) {
        SET(race->overdue, 1);
        return 1;
      }
    }
  }
  return 0;
}

__attribute__((destructor)) static void stop_racing(void) {
  if (getpid() == owner && __atomic_exchange_n(&counted, 0, __ATOMIC_RELAXED)) ADD(*racing, -1);
}

static void *watch(void *unused) {
  const struct timespec period = {0, PERIOD_NANOS};
  while (!hangs()) {
    if (racing && are_all_decided()) {
      stop_racing();
      if (GET(*racing) <= 0) break;
    }
    nanosleep(&period, NULL);
  }
  SET(afina_record->last_seen, afina_now());
  SET(afina_record->stopped, 1);
  close(creat(decided_path, 0600));
  _exit(0);
}

static void start_racing(const char *folder) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/racing", folder);
  int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (file < 0) return;
  void *count = ftruncate(file, sizeof *racing)
                    ? MAP_FAILED
                    : mmap(NULL, sizeof *racing, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (count == MAP_FAILED) return;
  racing = count;
  owner = getpid();
  counted = 1;
  ADD(*racing, 1);
}

/* If it cannot start, the run goes on to its end. */
void afina_start_watcher(const char *folder) {
  pthread_t watcher;
  sigset_t all, before;
  snprintf(decided_path, sizeof decided_path, "%s/decided", folder);
  if (afina_trial.stops) start_racing(folder);
  /* The program's signals must still go to the program's threads. */
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_create(&watcher, NULL, watch, NULL);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}
