/* Multiplies two matrices as a textbook does. Try: ./afina tune examples/matmul.c */
#include <stdio.h>
#include <stdlib.h>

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

int main(void)
{
    int n = 1150;
    double *a = malloc(sizeof(double) * n * n);
    double *b = malloc(sizeof(double) * n * n);
    double *c = malloc(sizeof(double) * n * n);
    if (!a || !b || !c)
        return 1;

    for (int i = 0; i < n * n; i++) {
        a[i] = (i % 17) / 17.0;
        b[i] = (i % 23) / 23.0;
    }

    multiply(n, a, b, c);

    double trace = 0.0;
    for (int i = 0; i < n; i++)
        trace += c[i * n + i];
    printf("trace %.6f\n", trace);
    free(a);
    free(b);
    free(c);
    return 0;
}
