/* Times OpenBLAS as the products in bench/programs time themselves, on memory already touched. */
#include <cblas.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
    int by_rows, m, n, k;
    double alpha, beta;
    double *a, *b, *c, *s;
} Operands;

static double now(void)
{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + 1e-9 * t.tv_nsec;
}

static double *new_matrix(size_t rows, size_t cols)
{
    double *x = malloc(rows * cols * sizeof *x);
    if (!x) {
        perror("blas");
        exit(1);
    }
    for (size_t i = 0; i < rows * cols; i++)
        x[i] = (i % 101) / 101.0;
    return x;
}

static void call(const char *routine, const Operands *p)
{
    enum CBLAS_ORDER layout = p->by_rows ? CblasRowMajor : CblasColMajor;
    if (strcmp(routine, "rank-k") == 0) {
        /* Products that overwrite C stand beside an update that adds to it. */
        double beta = p->beta == 0.0 ? 1.0 : p->beta;
        cblas_dsyrk(layout, CblasLower, CblasNoTrans, p->m, p->k, p->alpha, p->a,
                    p->by_rows ? p->k : p->m, beta, p->s, p->m);
        return;
    }
    int ta = routine[0] == 'T', tb = routine[1] == 'T';
    cblas_dgemm(layout, ta ? CblasTrans : CblasNoTrans, tb ? CblasTrans : CblasNoTrans,
                p->m, p->n, p->k, p->alpha, p->a, p->by_rows != ta ? p->k : p->m,
                p->b, p->by_rows != tb ? p->n : p->k, p->beta, p->c, p->by_rows ? p->n : p->m);
}

int main(int argc, char **argv)
{
    if (argc < 9) {
        fprintf(stderr, "usage: blas rows|columns M N K ALPHA BETA CALLS NN|NT|TN|TT|rank-k...\n");
        return 2;
    }
    int m = atoi(argv[2]), n = atoi(argv[3]), k = atoi(argv[4]), calls = atoi(argv[7]);
    Operands p = {strcmp(argv[1], "rows") == 0, m, n, k, atof(argv[5]), atof(argv[6]),
                  new_matrix(m, k), new_matrix(k, n), new_matrix(m, n), new_matrix(m, m)};

    printf("kernel %s\n", openblas_get_corename());
    for (int routine = 8; routine < argc; routine++) {
        double start = now();
        for (int i = 0; i < calls; i++)
            call(argv[routine], &p);
        printf("%s seconds %.6f\n", argv[routine], now() - start);
    }
    free(p.a);
    free(p.b);
    free(p.c);
    free(p.s);
    return 0;
}
