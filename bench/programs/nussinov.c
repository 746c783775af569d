/* Nussinov's algorithm: the most base pairs that a strand of RNA can form without knots.
   Usage: nussinov [LENGTH [REPEATS]] */
#include <stdio.h>
#include <stdlib.h>

#define MAX_LENGTH 6600
#define MIN_LOOP 3
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* A, C, G and U are 0 to 3, so partners add up to 3. */
static int base[MAX_LENGTH];
static int pairs[MAX_LENGTH][MAX_LENGTH];

static void fold(int n)
{
    for (int i = n - 2; i >= 0; i--) {
        for (int j = i + 1; j < n; j++) {
            int best = MAX(pairs[i + 1][j], pairs[i][j - 1]);
            if (j - i > MIN_LOOP && base[i] + base[j] == 3)
                best = MAX(best, pairs[i + 1][j - 1] + 1);
            for (int k = i + 1; k < j; k++)
                best = MAX(best, pairs[i][k] + pairs[k + 1][j]);
            pairs[i][j] = best;
        }
    }
}

int main(int argc, char **argv)
{
    int length = argc > 1 ? atoi(argv[1]) : 2200;
    int repeats = argc > 2 ? atoi(argv[2]) : 1;
    if (length < 1 || length > MAX_LENGTH) {
        fprintf(stderr, "the length must be 1 to %d\n", MAX_LENGTH);
        return 2;
    }

    unsigned seed = 7;
    for (int i = 0; i < length; i++) {
        seed = seed * 1664525u + 1013904223u;
        base[i] = (int)(seed >> 30);
    }

    for (int repeat = 0; repeat < repeats; repeat++)
        fold(length);

    long long total = 0;
    for (int i = 0; i < length; i++)
        for (int j = i; j < length; j++)
            total += pairs[i][j];
    printf("base pairs  %d\n", pairs[0][length - 1]);
    printf("table total %lld\n", total);
    return 0;
}
