/* The sample covariance matrix of a table of observations.
   Usage: covariance [VARIABLES [REPEATS]] */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    size_t nobs, nvar;
    double *x; /* one observation to a row */
} Table;

static void centre(Table *t, double *mean)
{
    for (size_t j = 0; j < t->nvar; j++) {
        mean[j] = 0.0;
        for (size_t k = 0; k < t->nobs; k++)
            mean[j] += t->x[k * t->nvar + j];
        mean[j] /= t->nobs;
    }
    for (size_t k = 0; k < t->nobs; k++)
        for (size_t j = 0; j < t->nvar; j++)
            t->x[k * t->nvar + j] -= mean[j];
}

static void covariance(const Table *t, double *cov)
{
    size_t n = t->nobs, p = t->nvar;
    const double *x = t->x;

    for (size_t i = 0; i < p; i++) {
        for (size_t j = i; j < p; j++) {
            double s = 0.0;
            for (size_t k = 0; k < n; k++)
                s += x[k * p + i] * x[k * p + j];
            cov[i * p + j] = s / (n - 1);
            cov[j * p + i] = cov[i * p + j];
        }
    }
}

int main(int argc, char **argv)
{
    size_t nvar = argc > 1 ? strtoul(argv[1], NULL, 10) : 1000;
    int repeats = argc > 2 ? atoi(argv[2]) : 1;
    Table t = {.nobs = nvar + nvar / 10, .nvar = nvar};
    t.x = malloc(t.nobs * t.nvar * sizeof(double));
    double *mean = malloc(t.nvar * sizeof(double));
    double *cov = malloc(t.nvar * t.nvar * sizeof(double));
    if (!t.x || !mean || !cov) {
        fprintf(stderr, "out of memory\n");
        return 1;
    }

    /* Each variable follows its neighbour, plus noise. */
    unsigned seed = 12345;
    for (size_t k = 0; k < t.nobs; k++) {
        double value = 0.0;
        for (size_t j = 0; j < t.nvar; j++) {
            seed = seed * 1664525u + 1013904223u;
            value = 0.8 * value + seed / 4294967296.0;
            t.x[k * t.nvar + j] = value;
        }
    }

    for (int repeat = 0; repeat < repeats; repeat++) {
        centre(&t, mean);
        covariance(&t, cov);
    }

    double variance = 0.0, norm = 0.0;
    for (size_t i = 0; i < t.nvar; i++)
        variance += cov[i * t.nvar + i];
    for (size_t i = 0; i < t.nvar * t.nvar; i++)
        norm += cov[i] * cov[i];
    printf("total variance %.12e\n", variance);
    printf("Frobenius norm %.12e\n", sqrt(norm));
    free(t.x);
    free(mean);
    free(cov);
    return 0;
}
