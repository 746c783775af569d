/* A small library of dense products on row-major matrices. C is m by n, and the sums have k terms.
   Usage: products [ORDER [CALLS]] */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* C = A B */
void mul_nn(int m, int n, int k, const double *a, const double *b, double *c)
{
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++)
            c[i * n + j] = 0.0;
        for (int p = 0; p < k; p++) {
            double aip = a[i * k + p];
            for (int j = 0; j < n; j++)
                c[i * n + j] += aip * b[p * n + j];
        }
    }
}

/* C = A B^T */
void mul_nt(int m, int n, int k, const double *a, const double *b, double *c)
{
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++) {
            double dot = 0.0;
            for (int p = 0; p < k; p++)
                dot += a[i * k + p] * b[j * k + p];
            c[i * n + j] = dot;
        }
    }
}

/* C = A^T B */
void mul_tn(int m, int n, int k, const double *a, const double *b, double *c)
{
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++)
            c[i * n + j] = 0.0;
    for (int p = 0; p < k; p++)
        for (int i = 0; i < m; i++)
            for (int j = 0; j < n; j++)
                c[i * n + j] += a[p * m + i] * b[p * n + j];
}

/* C = A^T B^T */
void mul_tt(int m, int n, int k, const double *a, const double *b, double *c)
{
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++) {
            c[i * n + j] = 0.0;
            for (int p = 0; p < k; p++)
                c[i * n + j] += a[p * m + i] * b[j * k + p];
        }
    }
}

/* C = C + A A^T, in the lower triangle of the m by m matrix C. */
void rank_k_update(int m, int k, const double *a, double *c)
{
    for (int i = 0; i < m; i++) {
        for (int j = 0; j <= i; j++) {
            double dot = 0.0;
            for (int p = 0; p < k; p++)
                dot += a[i * k + p] * a[j * k + p];
            c[i * m + j] += dot;
        }
    }
}

static double now(void)
{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + 1e-9 * t.tv_nsec;
}

static double *new_matrix(int rows, int cols, int period)
{
    double *x = malloc(sizeof(double) * rows * cols);
    if (!x) {
        fprintf(stderr, "out of memory\n");
        exit(1);
    }
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < cols; j++)
            x[i * cols + j] = (double)((7 * i + 3 * j) % period) / period;
    return x;
}

static void report(const char *name, double start, const double *c, int count)
{
    double seconds = now() - start, checksum = 0.0;
    for (int i = 0; i < count; i++)
        checksum += c[i] * (1 + i % 8);
    printf("%s checksum %.12e\n", name, checksum);
    printf("%s seconds %.6f\n", name, seconds);
}

int main(int argc, char **argv)
{
    int m = argc > 1 ? atoi(argv[1]) : 1000;
    int calls = argc > 2 ? atoi(argv[2]) : 1;
    int n = m - m / 10, k = m + m / 10;
    double *a = new_matrix(m, k, 101), *b = new_matrix(k, n, 103);
    double *c = new_matrix(m, n, 107), *s = new_matrix(m, m, 109);
    printf("orders %d %d %d\n", m, n, k);

    double start = now();
    for (int call = 0; call < calls; call++)
        mul_nn(m, n, k, a, b, c);
    report("NN", start, c, m * n);

    start = now();
    for (int call = 0; call < calls; call++)
        mul_nt(m, n, k, a, b, c);
    report("NT", start, c, m * n);

    start = now();
    for (int call = 0; call < calls; call++)
        mul_tn(m, n, k, a, b, c);
    report("TN", start, c, m * n);

    start = now();
    for (int call = 0; call < calls; call++)
        mul_tt(m, n, k, a, b, c);
    report("TT", start, c, m * n);

    start = now();
    for (int call = 0; call < calls; call++)
        rank_k_update(m, k, a, s);
    report("rank-k", start, s, m * m);

    free(a);
    free(b);
    free(c);
    free(s);
    return 0;
}
