/*
 * Calls one generated kernel with several sizes, and prints a hash of every byte of its data.
 *
 *     driver SYMBOL TYPES ELEMENTS LD N M P [N M P]...
 *
 * TYPES has a letter for each of the four arrays: d, f, i or l.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ARRAYS = 4, ROWS = 64, RESULTS = 32, FIRST_SIZE = 5 };

typedef void Kernel(const int *n, const int *m, const int *p, const int *ld,
                    void *a, void *b, void *c, void *d, double *results);

static int original_ran;

/* The test puts a call to this into the else branch of each tuned nest. */
void original_ran_(void)
{
    original_ran = 1;
}

/* Depends on every call that the kernel has made, and on their order. */
static uint64_t trace;

void note(long value)
{
    trace = (trace ^ (uint64_t)value) * 0x9e3779b97f4a7c15u + 1;
}

void note_(const int *value)
{
    note(*value);
}

int draw_(void)
{
    note(-1);
    return (int)(trace >> 61);
}

void halve_d_(double *element)
{
    *element /= 2;
}

void halve_f_(float *element)
{
    *element /= 2;
}

void halve_i_(int *element)
{
    *element /= 2;
}

/* Pointers to the rows of the array with this number. If shared, each row is there twice. */
void *rows_of(int array, void *memory, size_t row_bytes, int shared)
{
    static void *rows[ARRAYS][ROWS];
    for (int row = 0; row < ROWS; row++)
        rows[array][row] = (char *)memory + (shared ? row / 2 : row) * row_bytes;
    return rows[array];
}

static size_t width(char type)
{
    switch (type) {
    case 'd': return sizeof(double);
    case 'f': return sizeof(float);
    case 'l': return sizeof(long);
    default: return sizeof(int);
    }
}

/* Reals between -1 and 1 that use all their bits, or integers from -9 to 9. */
static void *filled(char type, int elements, uint64_t state)
{
    void *memory = malloc(elements * width(type));
    for (int at = 0; at < elements; at++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        double value = (int64_t)state * 0x1p-63;
        if (type == 'd')
            ((double *)memory)[at] = value;
        else if (type == 'f')
            ((float *)memory)[at] = (float)value;
        else if (type == 'l')
            ((long *)memory)[at] = (long)(value * 10);
        else
            ((int *)memory)[at] = (int)(value * 10);
    }
    return memory;
}

/* Infinities and NaNs would hide differences, so they are an error. */
static void report(const char *name, char type, const void *memory, int count)
{
    uint64_t hash = 0;
    for (int at = 0; at < count; at++) {
        if ((type == 'd' && !isfinite(((const double *)memory)[at])) ||
            (type == 'f' && !isfinite(((const float *)memory)[at]))) {
            fprintf(stderr, "%s is not finite at %d\n", name, at);
            exit(1);
        }
        uint64_t bits = 0;
        if (width(type) == sizeof bits)
            memcpy(&bits, (const uint64_t *)memory + at, sizeof(uint64_t));
        else
            memcpy(&bits, (const uint32_t *)memory + at, sizeof(uint32_t));
        hash = (hash ^ bits) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 32;
    }
    printf(" %s=%016llx", name, (unsigned long long)hash);
}

int main(int argc, char **argv)
{
    static const char *const names[ARRAYS] = {"a", "b", "c", "d"};
    Kernel *kernel = (Kernel *)dlsym(RTLD_DEFAULT, argv[1]);
    const char *types = argv[2];
    int elements = atoi(argv[3]), ld = atoi(argv[4]);

    for (int at = FIRST_SIZE; at + 2 < argc; at += 3) {
        int n = atoi(argv[at]), m = atoi(argv[at + 1]), p = atoi(argv[at + 2]);
        double results[RESULTS] = {0};
        void *arrays[ARRAYS];
        for (int array = 0; array < ARRAYS; array++)
            arrays[array] = filled(types[array], elements, at * ARRAYS + array);

        original_ran = 0;
        kernel(&n, &m, &p, &ld, arrays[0], arrays[1], arrays[2], arrays[3], results);

        printf("n=%d m=%d p=%d:", n, m, p);
        for (int array = 0; array < ARRAYS; array++) {
            report(names[array], types[array], arrays[array], elements);
            free(arrays[array]);
        }
        report("results", 'd', results, RESULTS);
        printf(" calls=%016llx\n", (unsigned long long)trace);
        fflush(stdout);
        if (!original_ran && n > 4 && m > 4 && p > 4)
            fprintf(stderr, "tuned code alone did real work\n");
    }
    return 0;
}
