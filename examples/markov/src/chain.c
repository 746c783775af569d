#include "chain.h"

void random_walk(int n, double *p)
{
    for (int from = 0; from < n; from++) {
        double total = 0.0;
        for (int to = 0; to < n; to++) {
            p[from * n + to] = 1.0 / (1 + (to - from) * (to - from));
            total += p[from * n + to];
        }
        for (int to = 0; to < n; to++)
            p[from * n + to] /= total;
    }
}

void double_time(int n, const double *p, double *twice)
{
    for (int from = 0; from < n; from++) {
        for (int to = 0; to < n; to++) {
            twice[from * n + to] = 0.0;
            for (int via = 0; via < n; via++)
                twice[from * n + to] += p[from * n + via] * p[via * n + to];
        }
    }
}
