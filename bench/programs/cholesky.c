/* Gaussian-process regression: factor the kernel matrix as L L^T, then solve for the weights.
   Usage: cholesky [POINTS [REPEATS]] */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_POINTS 6450
#define NOISE 0.1

static double **new_matrix(int rows, int cols)
{
    double **m = malloc(rows * sizeof *m);
    double *data = calloc((size_t)rows * cols, sizeof *data);
    if (!m || !data) {
        fprintf(stderr, "out of memory\n");
        exit(1);
    }
    for (int i = 0; i < rows; i++)
        m[i] = data + (size_t)i * cols;
    return m;
}

/* Overwrites the lower triangle of a with L, row by row. */
static void cholesky(double **a, int n)
{
    int i, j, k;
    double sum;

    for (i = 0; i < n; i++) {
        for (j = 0; j <= i; j++) {
            sum = a[i][j];
            for (k = 0; k < j; k++)
                sum -= a[i][k] * a[j][k];
            if (i == j)
                a[i][j] = sqrt(sum);
            else
                a[i][j] = sum / a[j][j];
        }
    }
}

static void solve(double **l, int n, const double *b, double *x)
{
    int i, k;
    double sum;

    for (i = 0; i < n; i++) {
        sum = b[i];
        for (k = 0; k < i; k++)
            sum -= l[i][k] * x[k];
        x[i] = sum / l[i][i];
    }
    for (i = n - 1; i >= 0; i--) {
        sum = x[i];
        for (k = i + 1; k < n; k++)
            sum -= l[k][i] * x[k];
        x[i] = sum / l[i][i];
    }
}

int main(int argc, char **argv)
{
    static double t[MAX_POINTS], y[MAX_POINTS], weight[MAX_POINTS];
    int n = argc > 1 ? atoi(argv[1]) : 2150;
    int repeats = argc > 2 ? atoi(argv[2]) : 1;
    if (n < 1 || n > MAX_POINTS) {
        fprintf(stderr, "there must be 1 to %d points\n", MAX_POINTS);
        return 2;
    }
    double **kernel = new_matrix(n, n);

    for (int i = 0; i < n; i++) {
        t[i] = 0.01 * i;
        y[i] = sin(t[i]) + 0.1 * cos(37.0 * t[i]);
    }
    for (int repeat = 0; repeat < repeats; repeat++) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j <= i; j++) {
                double r = t[i] - t[j];
                kernel[i][j] = 1.0 / (1.0 + r * r);
            }
            kernel[i][i] += NOISE;
        }

        cholesky(kernel, n);
        solve(kernel, n, y, weight);
    }

    double logdet = 0.0, fit = 0.0;
    for (int i = 0; i < n; i++) {
        logdet += 2.0 * log(kernel[i][i]);
        fit += y[i] * weight[i];
    }
    printf("log determinant %.12e\n", logdet);
    printf("data fit        %.12e\n", fit);
    free(kernel[0]);
    free(kernel);
    return 0;
}
