/* Where a random walk that starts in state 0 stands after 2^DOUBLINGS steps. */
#include <stdio.h>
#include <stdlib.h>

#include "chain.h"

int main(int argc, char **argv)
{
    if (argc != 3 || atoi(argv[1]) < 1) {
        fprintf(stderr, "usage: markov STATES DOUBLINGS\n");
        return 2;
    }
    int n = atoi(argv[1]), doublings = atoi(argv[2]);
    double *p = malloc(sizeof(double) * n * n);
    double *next = malloc(sizeof(double) * n * n);
    FILE *out = fopen("distribution.txt", "w");
    if (!p || !next || !out) {
        perror("markov");
        return 1;
    }

    random_walk(n, p);
    for (int round = 0; round < doublings; round++) {
        double_time(n, p, next);
        double *old = p;
        p = next;
        next = old;
    }

    for (int state = 0; state < n; state++)
        fprintf(out, "%d %.6e\n", state, p[state]);
    printf("chance of being back at the start: %.6f\n", p[0]);
    free(p);
    free(next);
    return fclose(out) != 0;
}
