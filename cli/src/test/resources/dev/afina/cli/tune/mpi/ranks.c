/* Each rank multiplies its own matrix, and prints its own time. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define N 512

void multiply(int n, const double *a, const double *b, double *c);

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  double *a = malloc(sizeof *a * N * N), *c = calloc(N * N, sizeof *c);
  for (int i = 0; i < N * N; i++) a[i] = (i + rank) % 11 / 7.0;
  double started = MPI_Wtime();
  multiply(N, a, a, c);
  printf("rank %d: %.6e in %.2f s\n", rank, c[N * N - 1], MPI_Wtime() - started);
  return MPI_Finalize();
}
