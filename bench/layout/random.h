/* The drivers' seeded numbers and words, and the checksum that they print. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t random_state, checksum;

static unsigned below(unsigned limit) {
  random_state = random_state * 6364136223846793005u + 1442695040888963407u;
  return (unsigned)(random_state >> 33) % limit;
}

/* One of 2,000 words, of which a few are common. Eight of them can be held at once. */
static inline const char *word(void) {
  static char words[8][12];
  static unsigned next;
  char *spelled = words[next++ % 8], *end = spelled;
  for (unsigned rest = 40 + below(1 + below(2000)); rest > 0; rest /= 40) {
    *end++ = "bdklmnrt"[rest % 8];
    *end++ = "aeiou"[rest / 8 % 5];
  }
  *end = 0;
  return spelled;
}

static void absorb(const char *text) {
  while (text && *text) checksum = checksum * 31 + (unsigned char)*text++;
}

static void fail(const char *message) {
  fprintf(stderr, "%s\n", message);
  exit(1);
}
