/* Prints nothing. Each nest repeats its work for no reason, which a candidate can leave out. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>
#define N 5000
static double first[N], second[N], input[N];

int main(void) {
  input[1] = SEED;
  for (int repeat = 0; repeat < 4000; repeat++)
    for (int i = 0; i < N; i++)
      first[i] = input[i] * 0.5 + 1;
  for (int repeat = 0; repeat < 4000; repeat++)
    for (int i = 0; i < N; i++)
      second[i] = first[i] * 3;
  return STATUS + (input[2] != 0);
}
