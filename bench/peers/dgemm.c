/* Times OpenBLAS as the textbook products time themselves: one call, into fresh memory. */
#include <cblas.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "usage: dgemm ORDER\n");
        return 2;
    }
    int n = atoi(argv[1]);
    size_t elements = (size_t)n * n;
    double *a = malloc(3 * elements * sizeof *a);
    if (!a) {
        perror("dgemm");
        return 1;
    }
    double *b = a + elements, *c = b + elements;
    for (size_t i = 0; i < 2 * elements; i++)
        a[i] = (i % 101) / 101.0;

    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1.0, a, n, b, n, 0.0, c, n);
    clock_gettime(CLOCK_MONOTONIC, &end);

    printf("kernel %s\n", openblas_get_corename());
    printf("product seconds %.6f\n", end.tv_sec - start.tv_sec + 1e-9 * (end.tv_nsec - start.tv_nsec));
    free(a);
    return 0;
}
