/* One float gathers every element, and rounds differently in any other order. */
#include "bits.h"

static double rate[19][23];

int main(void) {
  float growth = 1;
  scatter(*rate, 437, 5);
  for (int month = 0; month < 23; month++) /* expect: either */
    for (int fund = 0; fund < 19; fund++) growth *= 0.55f + (float)rate[fund][month];
  printf("%a\n", growth);
}
