/* Runs each generated program on several sizes, and prints a line of hashes of all that it left.
   On stderr it lists the programs that did a large run without falling back on the original. */
#define _GNU_SOURCE
#include <fenv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 24, CELLS = SIZE * SIZE };

extern double g[], h[], x[], y[], z[], w[], list[], total, last, scale;
extern int n, m, length;
void run(int entry, int aliasing);

static const struct {
  double *values;
  int count;
} state[] = {{g, 3 * CELLS}, {h, 3 * CELLS}, {x, CELLS},  {y, CELLS}, {z, CELLS},
             {w, SIZE},      {list, CELLS},  {&total, 1}, {&last, 1}, {&scale, 1}};

static const int sizes[][2] = {{0, 0}, {0, 6},  {7, 0},   {1, 5},   {3, 3},  {4, 4},
                               {5, 9}, {9, 4},  {8, 16},  {21, 13}, {12, 21}};

static int fell_back;

void original_ran_(void) { fell_back = 1; }

/* With a bias, whole strips take the same branch. */
static void fill(uint64_t random, int bias) {
  for (size_t at = 0; at < sizeof state / sizeof *state; at++) {
    for (int k = 0; k < state[at].count; k++) {
      random = random * 6364136223846793005u + 1442695040888963407u;
      double value = (double)(random >> 11) / (1ull << 52) - 1;
      int is_zero = (random >> 40) % 16 == 0;
      state[at].values[k] = is_zero ? 0 : bias ? bias * (0.95 + 0.04 * value) : value;
    }
  }
  length = 0;
}

static uint64_t hash(void) {
  uint64_t sum = length;
  for (size_t at = 0; at < sizeof state / sizeof *state; at++) {
    for (int k = 0; k < state[at].count; k++) {
      /* Fortran leaves the sign of a zero from min to the compiler. */
      double value = state[at].values[k] + 0.0;
      uint64_t bits;
      memcpy(&bits, &value, sizeof bits);
      sum = (sum ^ bits ^ sum >> 29) * 1099511628211u;
    }
  }
  return sum;
}

int main(int argc, char **argv) {
  feenableexcept(FE_DIVBYZERO | FE_INVALID);
  for (int entry = 0; argc > 1 && entry < atoi(argv[1]); entry++) {
    int ran_tuned = 0;
    for (size_t size = 0; size < sizeof sizes / sizeof *sizes; size++) {
      uint64_t sum = 0;
      for (int trial = 0; trial < 9; trial++) {
        n = sizes[size][0];
        m = sizes[size][1];
        fill(9 * size + trial, trial / 3 - 1);
        fell_back = 0;
        run(entry, trial % 3);
        ran_tuned |= !fell_back && n > 4 && m > 4;
        sum = 31 * sum + hash();
      }
      printf("%08x ", (unsigned)(sum ^ sum >> 32));
    }
    printf("\n");
    if (ran_tuned) fprintf(stderr, "%d\n", entry);
  }
  return 0;
}
