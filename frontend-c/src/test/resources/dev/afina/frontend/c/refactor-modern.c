/* Loops in many styles, each of which is given to every refactoring. */
#include <stdio.h>
#include <stdlib.h>
#include <assert.h>
#include <math.h>
#define N 23
#define AT(a, i, j) a[(i) * N + (j)]
#define SWAP(x, y) do { double t_ = x; x = y; y = t_; } while (0)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
typedef double real;
typedef struct { size_t tda; double *data; } Mat;
static inline double get(const Mat *m, size_t i, size_t j) { return m->data[i * m->tda + j]; }
static inline void set(Mat *m, size_t i, size_t j, double x) { m->data[i * m->tda + j] = x; }
static double A[N][N], B[N][N], C[N][N], x[N], y[N];
static void dump(void) {
  double s = 0; int i, j;
  for (i = 0; i < N; i++) for (j = 0; j < N; j++) s = s * 0.7 + A[i][j] + 3 * B[i][j] + 5 * C[i][j] + x[j] + y[i];
  printf("%a\n", s);
}
void gemm(int n, real alpha)
{
  int i, j, k;
  /* the product */
  for (i = 0; i < n; i++)   /* rows */
    {
      // columns
      for (j = 0; j < n; j++)
	{
	  real sum = 0.0; /* accumulates */

	  for (k = 0; k < n; ++k)
	    sum += (alpha * A[i][k]) * B[k][j];   // dot
	  C[i][j] = sum
	    + C[i][j];  /* store */
	  /* dangling */
	}
    } /* end rows */
}
void stencil(int n, double *a, const double *b, int flag) {
    if (n > 2)
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < n - 1; j++)
                AT(a, i, j) = 0.25 * (AT(b, i - 1, j) + AT(b, i + 1, j) + /* mid */
                                      AT(b, i, j - 1) + AT(b, i, j + 1));
    else
        puts("small");
    for (int i = 0; i < n; i++) {
        const double *row = b + i * N;  // the row
        for (int j = 0; j < n; j++) {
            // choose
            if (flag) { // set
                a[j] += row[j] * sqrt(n + 1.0);
            } else if (j > 2) {
                a[j] -= row[j];
            } else { // otherwise
                continue;
            }
            y[j] += 1;
        }
    }
}
void io(int n, int verbose) {
	int i;
	for(i=0;i<n;i++){
		x[i]=x[i]*2+i;
		if(verbose) printf("%d %g\n",i*2,x[i]);
		assert(i<n);
#ifdef DEBUG
		puts("debug");
#endif
	}
	for(i=n-1;i>=1;i-=2) SWAP(x[i],y[i-1]);
	for(i=0;i<n;i++){
		char buf[20];
		if(x[i]>30) break;
		sprintf(buf,"%d",-i); puts(buf);
	}
	printf("%d\n",i);
	for(;i<n;i++) y[i]=x[i]+1;
	for(int p=0,q=n-1;p<n;p++,q--) y[p]+=x[q];
	switch(n){
	case N: for(i=0;i<4;i++){ double t=x[i]; y[i]=t*t+n*3; } break;
	}
}
void fuse(size_t n, double *restrict p, double *restrict q) {
  for (size_t i = 0; i < n; ++i) {
    const double t = p[i] * 2; // first
    q[i] = t;
  }

  /* second loop */
  for (size_t j = 0; j != n; ++j) {
    const double t = q[j] + 1, u = t / 3; // second
    p[j] = t + u;
    x[j] = 1u + j;
  }
}
void omp(int n) {
  int i, j; double t;
#pragma scop
#ifdef _OPENMP
#pragma omp parallel for private(j, t) /* threads */
#endif
  for (i = 0; i < n; i++) {
#pragma GCC ivdep
    for (j = 0; j < MIN(n, 20); j++) {
      t = A[i][j] * (n + 2);
      B[i][j] = t + x[i];
    }
  }
#pragma endscop
}
void acc(Mat *a, Mat *b, int n) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      set(a, i, j, get(a, i, j) + get(b, j, i));
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      set(a, i, 0, get(a, i, 0) + get(b, i, j));
}
int main(void) {
  for (int i = 0; i < N; i++) {
    x[i] = i * 0.3; y[i] = 1.0 / (i + 1);
    for (int j = 0; j < N; j++) A[i][j] = B[j][i] = C[i][j] = 1.0 / (i + 2 * j + 1);
  }
  Mat a = {N, &A[0][0]}, b = {N, &B[0][0]};
  gemm(N, 1.5); dump(); stencil(N, *A, *B, 1); stencil(N - 1, *C, *C, 0); dump();
  io(N, 1); dump(); fuse(N, y, *C); dump(); omp(N); dump(); acc(&a, &b, N); acc(&a, &a, 7); dump();
}
