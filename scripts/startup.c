/* Linked into a program by `afina launch`, this gives it a recipe's VARIABLES and its
   LARGEST_STACK, so that it needs no wrapper. What the caller has set stands. malloc takes its
   settings at once. For the others, the program starts again before any library has begun. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif
#include <limits.h>
#include <link.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef VARIABLES
#define VARIABLES
#endif

static const char *const wanted[] = {VARIABLES NULL};
#pragma weak _DYNAMIC

static int begins(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

static int is_set(const char *setting, char **variables) {
  size_t length = strcspn(setting, "=") + 1;
  for (; *variables; variables++)
    if (strncmp(*variables, setting, length) == 0) return 1;
  return 0;
}

static int tell_malloc(const char *setting) {
  long long value = atoll(strchr(setting, '=') + 1);
  /* To malloc, -1 is the largest size. */
  int narrowed = value > INT_MAX ? -1 : (int)value;
  if (begins(setting, "MALLOC_MMAP_MAX_=")) return mallopt(M_MMAP_MAX, narrowed);
  return begins(setting, "MALLOC_TRIM_THRESHOLD_=") && mallopt(M_TRIM_THRESHOLD, narrowed);
}

/* Linux leaves room for the stack only when it loads a program. */
static int raise_stack_limit(void) {
#ifdef LARGEST_STACK
  struct rlimit limit;
  if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < limit.rlim_max) {
    limit.rlim_cur = limit.rlim_max;
    return setrlimit(RLIMIT_STACK, &limit) == 0;
  }
#endif
  return 0;
}

/* Not under valgrind or a loader that was named by hand, nor where the variables would be dropped. */
static int can_start_again(const char *program) {
  struct stat named, running;
  return program && !getauxval(AT_SECURE) && (getauxval(AT_BASE) || !_DYNAMIC) &&
         stat(program, &named) == 0 && stat("/proc/self/exe", &running) == 0 &&
         named.st_dev == running.st_dev && named.st_ino == running.st_ino;
}

static void start(int count, char **arguments, char **variables) {
  size_t own = 0;
  while (variables[own]) own++;
  const char *all[own + sizeof wanted / sizeof *wanted];
  memcpy(all, variables, own * sizeof *all);
  size_t length = own;
  for (const char *const *setting = wanted; *setting; setting++)
    if (!is_set(*setting, variables) && !tell_malloc(*setting)) all[length++] = *setting;
  all[length] = NULL;
  const char *program = (const char *)getauxval(AT_EXECFN);
  if ((raise_stack_limit() || length > own) && can_start_again(program))
    execve(program, arguments, (char **)all);
}

#ifdef MAY_BE_SHARED
/* A library may have no .preinit_array, and must leave the program that loads it alone. */
extern const ElfW(Ehdr) __ehdr_start __attribute__((visibility("hidden")));

__attribute__((constructor(101))) static void enter(int count, char **arguments, char **variables) {
  if (getauxval(AT_PHDR) == (unsigned long)&__ehdr_start + __ehdr_start.e_phoff) start(count, arguments, variables);
}
#else
__attribute__((section(".preinit_array"), used)) static void (*entry)(int, char **, char **) = start;
#endif
