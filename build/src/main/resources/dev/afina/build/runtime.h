/* What the two halves of the probe runtime share. */
#define _GNU_SOURCE
#include <stdint.h>

#define NANOS_PER_SECOND 1000000000

/* Nanoseconds on a clock that is never skewed, and that all processes share. */
int64_t afina_now(void);

/* Moves the program's clocks forward, if they are being skewed. */
void afina_jump_clocks(void);
