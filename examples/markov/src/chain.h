#ifndef CHAIN_H
#define CHAIN_H

/* Fills p with the transition matrix of a walk on n states that prefers short jumps. */
void random_walk(int n, double *p);

/* Given the transitions p over some time, fills twice with those over twice that time. */
void double_time(int n, const double *p, double *twice);

#endif
