/* Enters one nest as its argument says. It brings its own clock, which only its calls move. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void afina_choose(int, long long, int *), afina_finish(int, int);

#define IS(name) (!strcmp(arguments[1], name))

static __thread int64_t now = 1;
static double speed = 1;
static int entries;

int64_t afina_now(void) { return now; }
void afina_jump_clocks(void) {}

/* Version 3 is best on large calls, version 2 on small ones, and the guard of version 4 fails. */
static double ratio(int version, int trips) {
  static const double large[] = {1, 1.3, 0.95, 0.8, 1, 1.1, 1.5, 0.9};
  return version == 2 && trips < 100 ? 0.5 : large[version];
}

static int call(int trips, double nanos) {
  int version;
  afina_choose(0, trips - 1, &version);
  now += nanos * speed * ratio(version, trips);
  entries++;
  return version;
}

static void finish(int version) { afina_finish(0, version == 4 ? 0 : version); }

static int count_threads(void) {
  int threads = 0;
#pragma omp parallel num_threads(2) reduction(+ : threads)
  threads++;
  return threads;
}

int main(int count, char **arguments) {
  for (int step = 0; IS("periodic") && step < 2000; step++) {
    speed = 1 + step / 400.0;
    finish(call(1000, step % 8 == 0 ? 1.2e6 : 1e6));
  }
  for (int step = 0; IS("multigrid") && step < 400; step++) {
    for (int trips = 16; trips <= 256; trips *= 4) finish(call(trips, 10.0 * trips * trips * trips));
  }
  for (int step = 0; IS("tiny") && step < 1000000; step++) finish(call(1000, 100));
#pragma omp parallel for num_threads(4) if (IS("threads"))
  for (int step = 0; step < 2000 * IS("threads"); step++) finish(call(1000, 1e6));
  if (IS("shared")) mmap(NULL, 1, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (IS("once") || IS("shared")) {
    printf("before %d, ", count_threads());
    int version = call(1000, 1e9);
    if (version == 6) *(volatile int *)0 = 0;
    if (count_threads() != 2) _exit(1);
    finish(version);
    printf("after %d call of version %d", entries, version);
  }
  return 0;
}
