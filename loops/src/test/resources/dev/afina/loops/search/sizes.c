/* Repeats its work as often as its argument says, for no reason. */
#include <stdlib.h>

#define N 5000
static double output[N], input[N];

int main(int count, char **arguments) {
  int repeats = atoi(arguments[1]);
  for (int repeat = 0; repeat < repeats; repeat++)
    for (int i = 0; i < N; i++)
      output[i] = input[i] * 0.5 + 1;
  return 0;
}
