/* The textbook product of two dense matrices, C = A B.
   Usage: matmul [ORDER [CALLS]] */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void)
{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + 1e-9 * t.tv_nsec;
}

static void multiply(int n, const double *a, const double *b, double *c)
{
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0.0;
            for (int k = 0; k < n; k++)
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
    }
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 1300;
    int calls = argc > 2 ? atoi(argv[2]) : 1;
    double *a = malloc(sizeof(double) * n * n);
    double *b = malloc(sizeof(double) * n * n);
    double *c = malloc(sizeof(double) * n * n);
    if (!a || !b || !c) {
        fprintf(stderr, "out of memory\n");
        return 1;
    }

    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            a[i * n + j] = ((i * 7 + j * 3) % 101) / 101.0;
            b[i * n + j] = ((i * 5 + j * 11) % 103) / 103.0;
            c[i * n + j] = -1.0; /* so that no page fault is timed */
        }
    }

    double start = now();
    for (int call = 0; call < calls; call++)
        multiply(n, a, b, c);
    double seconds = now() - start;

    double trace = 0.0, total = 0.0;
    for (int i = 0; i < n; i++)
        trace += c[i * n + i];
    for (int i = 0; i < n * n; i++)
        total += c[i];

    printf("orders %d %d %d\n", n, n, n);
    printf("trace %.12e\n", trace);
    printf("total %.12e\n", total);
    printf("NN seconds %.6f\n", seconds);
    free(a);
    free(b);
    free(c);
    return 0;
}
