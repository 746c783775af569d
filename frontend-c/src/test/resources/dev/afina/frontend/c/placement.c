/* Nests that are a statement's whole body or share a line, in a C that has no for (int ...). */
#include <stdio.h>

static int a[8];

static void step(int mode) {
  int i;
  if (mode == 0) for (i = 0; i < 8; i++) a[i] += 1; /* read */
  if (mode == 1)
    for (i = 0; i < 8; i++) a[i] *= 2; /* read */
  else for (i = 0; i < 8; i++) { int t = a[i]; a[i] = t * t % 97; } /* read */
  switch (mode) {
    case 2: for (i = 0; i < 8; i++) /* read */ { a[i] -= i; } break;
    default: goto last;
  }
  for (i = 0; i < 4; i++) /* read */ { a[i]++; } for (i = 4; i < 8; i++) /* read */ { a[i]--; }
last: for (i = 1; i < 8; i++) a[i] ^= a[i - 1]; /* read */ /* a comment
  that goes on */
}

int main(void) {
  int i;
  for (i = 0; i < 8; i++) step(i % 4), printf("%d\n", a[i]);
  return 0;
}
