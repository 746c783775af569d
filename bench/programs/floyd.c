/* Shortest paths between all pairs of towns, by Floyd and Warshall's method.
   Usage: floyd [TOWNS [REPEATS]] */
#include <stdio.h>
#include <stdlib.h>

#define NO_ROAD 100000000

static void shortest_paths(int n, int *dist)
{
    int i, j, k;

    for (k = 0; k < n; k++)
        for (i = 0; i < n; i++)
            for (j = 0; j < n; j++)
                if (dist[i * n + k] + dist[k * n + j] < dist[i * n + j])
                    dist[i * n + j] = dist[i * n + k] + dist[k * n + j];
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 1250;
    int repeats = argc > 2 ? atoi(argv[2]) : 1;
    int *dist = malloc(sizeof(int) * n * n);
    if (!dist) {
        fprintf(stderr, "out of memory\n");
        return 1;
    }

    unsigned seed = 2024;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            seed = seed * 1664525u + 1013904223u;
            int draw = (int)(seed >> 12);
            dist[i * n + j] = draw % 50 == 0 ? 1 + draw % 997 : NO_ROAD;
        }
        dist[i * n + i] = 0;
    }

    for (int repeat = 0; repeat < repeats; repeat++)
        shortest_paths(n, dist);

    long long total = 0;
    int diameter = 0;
    for (int i = 0; i < n * n; i++) {
        total += dist[i];
        if (dist[i] > diameter)
            diameter = dist[i];
    }
    printf("total length %lld\n", total);
    printf("diameter     %d\n", diameter);
    free(dist);
    return 0;
}
