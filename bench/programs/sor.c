/* Poisson's equation on a square, by Gauss-Seidel sweeps with over-relaxation.
   Usage: sor [POINTS [SWEEPS]] */
#include <stdio.h>
#include <stdlib.h>

#define OMEGA 1.7

/* The grid has n by n unknowns, inside a ring of boundary values. */
static void sor(int n, int sweeps, double h, double phi[n + 2][n + 2], double rho[n + 2][n + 2])
{
    int it, i, j;
    double gs;

    for (it = 1; it <= sweeps; ++it) {
        for (i = 1; i <= n; ++i) {
            for (j = 1; j <= n; ++j) {
                gs = 0.25 * (phi[i - 1][j] + phi[i + 1][j] + phi[i][j - 1] + phi[i][j + 1] +
                             h * h * rho[i][j]);
                phi[i][j] += OMEGA * (gs - phi[i][j]);
            }
        }
    }
}

int main(int argc, char *argv[])
{
    int n = 1500, sweeps = 80;
    int i, j;

    if (argc > 1)
        n = atoi(argv[1]);
    if (argc > 2)
        sweeps = atoi(argv[2]);

    double (*phi)[n + 2] = malloc((n + 2) * sizeof *phi);
    double (*rho)[n + 2] = malloc((n + 2) * sizeof *rho);
    if (phi == NULL || rho == NULL) {
        fprintf(stderr, "out of memory\n");
        return EXIT_FAILURE;
    }
    for (i = 0; i <= n + 1; ++i) {
        for (j = 0; j <= n + 1; ++j) {
            phi[i][j] = j == 0 ? 5.0 : 1.0;
            rho[i][j] = 1000.0 * ((i / 30 + j / 20) % 4 + 1);
        }
    }

    sor(n, sweeps, 1.0 / (n + 1), phi, rho);

    double energy = 0.0;
    for (i = 1; i <= n; ++i)
        for (j = 1; j <= n; ++j)
            energy += 0.5 * rho[i][j] * phi[i][j];
    printf("energy    %.12e\n", energy / n / n);
    printf("potential %.12e\n", phi[n / 2][n / 2]);
    free(phi);
    free(rho);
    return EXIT_SUCCESS;
}
