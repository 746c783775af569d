/* Preloaded into a build. It changes no file, and so leaves nothing behind in a Makefile or in
   CMake's cache.

   A call of a program whose name matches AFINA_COMPILERS goes to the shim, by whatever path the
   build names it. While AFINA_SUBSTITUTES is set, a tuned copy is read in place of a source. The compiler
   still sees the user's path, so its output is that of the patched file. */
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <regex.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NEXT(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

/* Writes "$variable/name" to path. */
static int in_folder(char *path, const char *variable, const char *name) {
  const char *folder = getenv(variable);
  return folder && snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX;
}

/* CMake must identify and test the user's own compiler, since it keeps what it finds. */
static int is_probe_of_cmake(void) {
  char directory[PATH_MAX];
  return getcwd(directory, sizeof directory) && strstr(directory, "/CMakeFiles/");
}

static regex_t compilers;
static int knows_compilers;

/* Here, since the calls below may come after vfork. */
__attribute__((constructor)) static void learn_compilers(void) {
  const char *names = getenv("AFINA_COMPILERS");
  knows_compilers = names && regcomp(&compilers, names, REG_EXTENDED | REG_NOSUB) == 0;
}

static int find_shim(char *shim, const char *program) {
  const char *slash = strrchr(program, '/'), *shims = getenv("AFINA_SHIMS");
  return knows_compilers && shims && getenv("AFINA_COMPILERS") &&
         strncmp(program, shims, strlen(shims)) != 0 &&
         regexec(&compilers, slash ? slash + 1 : program, 0, NULL, 0) == 0 &&
         (!slash || access(program, X_OK) == 0) && !is_probe_of_cmake() &&
         in_folder(shim, "AFINA_SHIMS", "shim.sh");
}

static size_t count(char *const *words) {
  size_t length = 0;
  while (words && words[length]) length++;
  return length;
}

/* Tells the shim which compiler it stands for. */
static char *const *for_shim(char **all, char *real, const char *program, char *const *variables) {
  snprintf(real, PATH_MAX, "AFINA_REAL=%s", program);
  all[0] = real;
  size_t length = count(variables);
  if (length) memcpy(all + 1, variables, length * sizeof *all);
  all[length + 1] = NULL;
  return all;
}

#define EXEC(name, parameters, variables, ...)                             \
  int name parameters {                                                    \
    char shim[PATH_MAX], real[PATH_MAX], *all[count(variables) + 2];       \
    return find_shim(shim, program)                                        \
               ? NEXT(execve)(shim, arguments,                             \
                              for_shim(all, real, program, variables))     \
               : NEXT(name)(__VA_ARGS__);                                  \
  }

EXEC(execv, (const char *program, char *const arguments[]), environ, program, arguments)
EXEC(execvp, (const char *program, char *const arguments[]), environ, program, arguments)
EXEC(execve, (const char *program, char *const arguments[], char *const variables[]), variables,
     program, arguments, variables)
EXEC(execvpe, (const char *program, char *const arguments[], char *const variables[]), variables,
     program, arguments, variables)

#define SPAWN(name)                                                                             \
  int name(pid_t *child, const char *program, const posix_spawn_file_actions_t *actions,        \
           const posix_spawnattr_t *attributes, char *const arguments[],                        \
           char *const variables[]) {                                                           \
    char shim[PATH_MAX], real[PATH_MAX], *all[count(variables) + 2];                            \
    return find_shim(shim, program)                                                             \
               ? NEXT(name)(child, shim, actions, attributes, arguments,                        \
                            for_shim(all, real, program, variables))                            \
               : NEXT(name)(child, program, actions, attributes, arguments, variables);         \
  }

SPAWN(posix_spawn)
SPAWN(posix_spawnp)

/* AFINA_SUBSTITUTES holds each tuned copy under the real path of its source. A folder beside the
   copy records that it was read. */
static const char *substitute(char *copy, const char *path) {
  char real[PATH_MAX], mark[PATH_MAX + sizeof ".read"];
  struct stat found;
  int error = errno;
  if (getenv("AFINA_SUBSTITUTES") && realpath(path, real) &&
      in_folder(copy, "AFINA_SUBSTITUTES", real) && stat(copy, &found) == 0 &&
      S_ISREG(found.st_mode)) {
    snprintf(mark, sizeof mark, "%s.read", copy);
    mkdir(mark, 0700);
    path = copy;
  }
  errno = error;
  return path;
}

#define OPEN(name)                                                                          \
  int name(const char *path, int flags, ...) {                                              \
    char copy[PATH_MAX];                                                                    \
    va_list rest;                                                                           \
    va_start(rest, flags);                                                                  \
    int has_mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;                   \
    int mode = has_mode ? va_arg(rest, int) : 0;                                            \
    va_end(rest);                                                                           \
    return NEXT(name)((flags & O_ACCMODE) == O_RDONLY ? substitute(copy, path) : path,      \
                      flags, mode);                                                         \
  }

OPEN(open)
OPEN(open64)

/* gcc opens a C or C++ file in this way only to quote a line, which must be the author's. */
static int reads_source(const char *mode) {
  return *mode == 'r' && strncmp(program_invocation_short_name, "cc1", 3) != 0;
}

#define FOPEN(name)                                                        \
  FILE *name(const char *path, const char *mode) {                         \
    char copy[PATH_MAX];                                                   \
    return NEXT(name)(reads_source(mode) ? substitute(copy, path) : path,  \
                      mode);                                               \
  }

FOPEN(fopen)
FOPEN(fopen64)
