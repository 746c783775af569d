/* Nussinov's algorithm: the most base pairs that a strand of RNA can form without knots. */
#include <stdio.h>

#define LENGTH 2200
#define MIN_LOOP 3
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* A, C, G and U are 0 to 3, so partners add up to 3. */
static int base[LENGTH];
static int pairs[LENGTH][LENGTH];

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

int main(void)
{
    unsigned seed = 7;
    for (int i = 0; i < LENGTH; i++) {
        seed = seed * 1664525u + 1013904223u;
        base[i] = (int)(seed >> 30);
    }

    fold(LENGTH);

    long long total = 0;
    for (int i = 0; i < LENGTH; i++)
        for (int j = i; j < LENGTH; j++)
            total += pairs[i][j];
    printf("base pairs  %d\n", pairs[0][LENGTH - 1]);
    printf("table total %lld\n", total);
    return 0;
}
