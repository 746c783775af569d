/* Jacobi relaxation of Laplace's equation on a plate with one hot edge.
   Usage: jacobi [POINTS [SWEEPS]] */
#include <stdio.h>
#include <stdlib.h>

#define IDX(i, j) ((i) * ny + (j))

static void relax(int nx, int ny, int sweeps, double *u, double *unew)
{
    for (int sweep = 0; sweep < sweeps; sweep++) {
        for (int i = 1; i < nx - 1; i++)
            for (int j = 1; j < ny - 1; j++)
                unew[IDX(i, j)] = 0.25 * (u[IDX(i - 1, j)] + u[IDX(i + 1, j)] +
                                          u[IDX(i, j - 1)] + u[IDX(i, j + 1)]);
        for (int i = 1; i < nx - 1; i++)
            for (int j = 1; j < ny - 1; j++)
                u[IDX(i, j)] = unew[IDX(i, j)];
    }
}

int main(int argc, char **argv)
{
    const int nx = argc > 1 ? atoi(argv[1]) : 2200, ny = nx - nx / 11;
    const int sweeps = argc > 2 ? atoi(argv[2]) : 300;
    double *u = malloc(sizeof(double) * nx * ny);
    double *unew = malloc(sizeof(double) * nx * ny);
    if (!u || !unew) {
        fprintf(stderr, "out of memory\n");
        return 1;
    }

    for (int i = 0; i < nx; i++)
        for (int j = 0; j < ny; j++)
            u[IDX(i, j)] = i == 0 ? 100.0 : 20.0 + (i / 50 + j / 70) % 5;

    relax(nx, ny, sweeps, u, unew);

    double mean = 0.0;
    for (int i = 0; i < nx * ny; i++)
        mean += u[i];
    printf("mean temperature %.12e\n", mean / (nx * ny));
    printf("near the edge    %.12e\n", u[IDX(1 + nx / 240, ny / 2)]);
    printf("at the centre    %.12e\n", u[IDX(nx / 2, ny / 2)]);
    free(u);
    free(unew);
    return 0;
}
