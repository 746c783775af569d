/* Linked into a program, this asks Linux for huge pages under its static arrays. It is C and C++. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif
#include <sys/mman.h>
#include <unistd.h>

extern char __bss_start[], _end[];

__attribute__((constructor)) static void ask_for_huge_pages(void) {
  unsigned long page = (unsigned long)sysconf(_SC_PAGESIZE);
  unsigned long start = (unsigned long)__bss_start / page * page;
  /* A system that has none runs the program as before. */
  (void)madvise((void *)start, (unsigned long)_end - start, MADV_HUGEPAGE);
}
