/* Changes the basis of two indices of a tensor: out(p,a,b) = sum of u(r,a) u(s,b) in(p,r,s).
   Usage: tensor [BASIS [REPEATS [SLICES]]] */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define AT(p, r, s) (((p) * nb + (r)) * nb + (s))

/* One index at a time, through work, which holds one half-transformed slice. */
void transform(long np, long nb, const double *restrict u, const double *restrict in,
               double *restrict out, double *restrict work)
{
    for (long p = 0; p < np; p++) {
        for (long r = 0; r < nb; r++)
            for (long b = 0; b < nb; b++) {
                work[r * nb + b] = 0;
                for (long s = 0; s < nb; s++)
                    work[r * nb + b] += in[AT(p, r, s)] * u[s * nb + b];
            }
        for (long a = 0; a < nb; a++)
            for (long b = 0; b < nb; b++) {
                double acc = 0;
                for (long r = 0; r < nb; r++)
                    acc += u[r * nb + a] * work[r * nb + b];
                out[AT(p, a, b)] = acc;
            }
    }
}

int main(int argc, char **argv)
{
    long nb = argc > 1 ? atol(argv[1]) : 190;
    long repeats = argc > 2 ? atol(argv[2]) : 1;
    long np = argc > 3 ? atol(argv[3]) : nb - nb / 4;
    double *u = malloc(nb * nb * sizeof *u), *work = malloc(nb * nb * sizeof *work);
    double *in = malloc(np * nb * nb * sizeof *in), *out = malloc(np * nb * nb * sizeof *out);
    if (!u || !work || !in || !out) {
        perror("tensor");
        return 1;
    }

    for (long r = 0; r < nb; r++)
        for (long a = 0; a < nb; a++)
            u[r * nb + a] = sqrt(2.0 / nb) * cos(acos(-1.0) * (r + 0.5) * (a + 0.5) / nb);
    for (long p = 0; p < np; p++)
        for (long r = 0; r < nb; r++)
            for (long s = 0; s < nb; s++)
                in[AT(p, r, s)] = 1.0 / (1.0 + 0.5 * p + r + 2.0 * s);

    while (repeats-- > 0)
        transform(np, nb, u, in, out, work);

    double traces = 0, squares = 0;
    for (long p = 0; p < np; p++)
        for (long a = 0; a < nb; a++)
            traces += out[AT(p, a, a)];
    for (long i = 0; i < np * nb * nb; i++)
        squares += out[i] * out[i];
    printf("traces %.12e\n", traces);
    printf("norm   %.12e\n", sqrt(squares));
    printf("first  %.12e\n", out[AT(0, 0, 1)]);
    free(u);
    free(work);
    free(in);
    free(out);
    return 0;
}
