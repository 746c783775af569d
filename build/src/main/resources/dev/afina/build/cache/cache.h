/* What the parts of the compile cache share. Its processes are short-lived, and free nothing. */
#ifndef AFINA_CACHE_H
#define AFINA_CACHE_H
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

typedef unsigned __int128 hash;

/* A list that ends in a null pointer, as exec wants it. */
struct words {
  char **at;
  int count;
};

struct bytes {
  char *at;
  size_t size;
};

/* The compilation of one source. */
struct unit {
  char *source;
  struct words command;
  /* The temporary object, if the call links. It is no part of the command or the key. */
  char *object;
  bool is_fortran;
  /* The modules that its text seems to define and to use. */
  struct words defines, uses;
  bool may_use_any;
};

/* A call of a compiler, as the steps that have the same effect. */
struct call {
  struct unit *units;
  int count;
  /* Empty with -c. */
  struct words link;
};

/* One thing that a compilation has found or done. */
enum kind { LINK_TARGET, FILE_TYPE, CONTENT, WROTE, REMOVED, PRINTED, COMPLAINED };
struct fact {
  enum kind kind;
  /* Empty for the unit's temporary object, and for a stream. */
  char *path;
  /* What it found, for the first three kinds. */
  hash state;
  /* Whether it went on to change that file. */
  bool replaced;
  struct bytes data;
};

/* A compilation's inputs and effects. */
struct entry {
  struct fact *facts;
  int count, status;
  /* Whether the facts are all that it depended on and did. */
  bool complete;
};

/* files.c */
void add_word(struct words *list, const char *word);
bool has_word(struct words list, const char *word);
bool matches(const char *word, const char *patterns);
char *joined(const char *folder, const char *name);
hash mix(hash seed, const void *data, size_t size);
struct bytes read_all(int fd);
struct bytes read_file(const char *path);
bool write_all(int fd, struct bytes data);
hash state_of(enum kind kind, const char *path);
int memory_file(void);

/* split.c */
bool split(char **words, struct call *call);
bool must_follow(const struct unit *later, const struct unit *earlier);

/* trace.c */
struct entry trace(const struct unit *unit);
void execute(char **command, int output, int errors);
int exit_status(int wait_status);

/* entries.c */
void add_fact(struct entry *entry, struct fact fact);
char *key_of(const struct unit *unit, bool without_w);
bool save(const struct entry *entry, int fd);
bool load(const char *path, struct entry *entry);
bool inputs_hold(const struct entry *entry, bool afterwards);
bool outputs_hold(const struct entry *entry);
bool restore(const struct entry *entry, const struct unit *unit);
#endif
