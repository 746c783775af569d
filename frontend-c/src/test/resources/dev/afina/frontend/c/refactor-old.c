/* Loops with macros, jumps and old forms, each of which is given to every refactoring. */
#include <stdio.h>
#include <complex.h>
#define LOG(...)
#define ELT(i) v[i*2]
#define TWICE(x) x*2
#define IDX (i + 1)
#define FOREACH(k) for (k = 0; k < 2; k++)
#define CHECK(c) if (!(c)) return -1
#define INC(x) x++
static double v[200], w[40][40];
int g, gi;
static int next(void) { return g++ % 3; }
int knr(n, a)
int n; register double *a;
{
    register int i; int k; unsigned u; long l;
    for (i = 0; i < n; i++)
    {
        /* cafe */
        double t;
        LOG("%d", i);
        t = ELT(i) - -i + TWICE(i) + a[IDX] + *(a + i + 1) + sizeof(i);
        FOREACH(k) t += k * i;
        a[i] = t, v[i] = a[i] = t / 2;
        INC(v[i + 50]);
    }
    for (i = 0; i < n; i++) { CHECK(a[i] < 1e9); switch (i % 3) { case 0: continue; case 1: a[i] += i; break; default: ; } v[i] += next(); }
    for (u = 2; u <= 9u; u += 2) { int j; for (j = 0; j < 3; j++) { w[u][j] += u - j * 0.5; } }
    if (n) for (l = n; l > 0; l = l - 1) if (g > 1) a[l] += 1; else a[l] -= 1;
    for (gi = 0; gi < n; gi++) printf("%d\n", gi);
    for (i = 0; i < n; i++) {
        if (a[i] > 40) goto skip;
        a[i] *= 2;
    skip: ;
    }
    for (i = 0; i < n; i++) { if (a[i] > 70) goto out; k = i; }
out:
    for (k = i + k; k < 30; k++) ;
    do for (i = 0; i < 5; i++) v[i] += __extension__ ({ int n = i; n * 2; }); while (0);
    for (i = 0, a[0] = 0; i < n; i++) a[0] += v[i];
    for (i = 0; i < 6; i++) { double *p = w[i]; const double *q = p + 20; for (k = 0; k < 7; k++) p[k] = q[k] + p[k + 1] * n; }
    for (i = 0; i < 6; i++) { int n = i + 1; for (k = 0; k < n; k++) { int i = k * 2; w[i][k] += n; } }
    for (i = 0; i + 1 < n; i++) { v[i] = v[i] \
       + 1; } for (i = 0; i + 1 < n; i++) v[i + 100] = v[i];
    for (i = 0; i < n && i < 9; i++) { static int c; c += i; v[i] += c; }
    for (i = 0; i < 8; i++) { printf("%s %d\n", "a\
  b", i); while (g < i * 4) g++; }
    {
        unsigned char c; short s;
        for (c = 243; c < n + 244; c++) for (s = 32762; s < 32767; s++) w[c - 240][s - 32760] += c * 0.5 + s;
        for (c = n + 252; c > 0; c--) v[c] += sizeof c + c;
        g += c + s;
    }
    for (u = n; u-- > 0;) for (l = 5; l > 0 && l--;) w[u][l] += w[u][l + 1] * u;
    return i + k;
}
int main(void) {
    double a[64], s = 0; int i, j;
    for (i = 0; i < 64; i++) a[i] = v[i] = i * 0.37;
    printf("%d\n", knr(11, a));
#pragma omp parallel for collapse(2) default(none) shared(w, a)
    for (i = 0; i < 9; i++)
        for (j = 0; j < 9; j++)
            w[i][j] += a[i] * a[3];
#pragma omp parallel for reduction(+:g)
    for (i = 0; i < 9; i++) g += i * gi;
#pragma omp simd
    for (i = 0; i < 19; i++) { a[i] += v[3] * gi; v[i + 10] = 1; }
#pragma GCC unroll 2
    for (i = 0; i < 19; i++) a[i] += 1;
    for (i = 0; i < 64; i++) { s = s * 0.9 + a[i] + v[i] * 3 + v[i + 64]; for (j = 0; j < 40; j++) s += w[i % 40][j] * j; }
    printf("%a %d\n", s, g);
    return 0;
}
