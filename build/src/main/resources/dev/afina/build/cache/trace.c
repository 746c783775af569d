/* Runs a compilation under ptrace, to learn each file that it reads, misses or writes.
 *
 * Compilers list no file that they looked for in vain, gfortran lists nothing without -cpp, and
 * flang and the assembler's .incbin have no such list at all. */
#include "cache.h"

/* Older headers lack PTRACE_GET_SYSCALL_INFO, which came with Linux 5.3. */
enum { GET_SYSCALL_INFO = 0x420e, AT_ENTRY = 1, OPENAT2 = 437, FACCESSAT2 = 439 };
struct syscall_info {
  uint8_t stop;
  uint32_t architecture;
  uint64_t instruction, stack, number, arguments[6];
};

/* What a call does with the path in one of its arguments. With `at`, a folder comes before it. */
enum use { OPEN, RUN, STAT, READLINK, REPLACE, UNSUPPORTED };
static const struct syscall {
  unsigned number;
  enum use use;
  int path;
  bool at;
} syscalls[] = {
#ifdef SYS_open
    {SYS_open, OPEN, 0},            {SYS_creat, REPLACE, 0},        {SYS_stat, STAT, 0},
    {SYS_lstat, STAT, 0},           {SYS_access, STAT, 0},          {SYS_readlink, READLINK, 0},
    {SYS_unlink, REPLACE, 0},       {SYS_rename, REPLACE, 0},       {SYS_rename, REPLACE, 1},
    {SYS_mkdir, UNSUPPORTED},       {SYS_link, UNSUPPORTED},        {SYS_symlink, UNSUPPORTED},
#endif
#ifdef SYS_renameat
    {SYS_renameat, REPLACE, 1, 1},  {SYS_renameat, REPLACE, 3, 1},
#endif
#ifdef SYS_statx
    {SYS_statx, STAT, 1, 1},
#endif
    {SYS_renameat2, REPLACE, 1, 1}, {SYS_renameat2, REPLACE, 3, 1}, {SYS_unlinkat, REPLACE, 1, 1},
    {SYS_openat, OPEN, 1, 1},       {SYS_execve, RUN, 0},           {SYS_newfstatat, STAT, 1, 1},
    {SYS_faccessat, STAT, 1, 1},    {FACCESSAT2, STAT, 1, 1},       {SYS_readlinkat, READLINK, 1, 1},
    {SYS_mkdirat, UNSUPPORTED},     {SYS_linkat, UNSUPPORTED},      {SYS_symlinkat, UNSUPPORTED},
    {SYS_chdir, UNSUPPORTED},       {SYS_fchdir, UNSUPPORTED},      {SYS_truncate, UNSUPPORTED},
    {SYS_execveat, UNSUPPORTED},    {OPENAT2, UNSUPPORTED},         {SYS_sendmsg, UNSUPPORTED}};

struct tracer {
  struct entry entry;
  /* The paths that it has changed, and those of them that it made under a new name. */
  struct words changed, temporary;
};

/* Becomes the command, with these streams. It fails as the shell would. */
void execute(char **command, int output, int errors) {
  dup2(output, STDOUT_FILENO);
  dup2(errors, STDERR_FILENO);
  execvp(*command, command);
  int missing = errno == ENOENT;
  fprintf(stderr, "%s: %s\n", *command, missing ? "not found" : strerror(errno));
  _exit(missing ? 127 : 126);
}

int exit_status(int wait_status) {
  return WIFSIGNALED(wait_status) ? 128 + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

static const char *without_dot(const char *path) {
  while (!strncmp(path, "./", 2) && path[2] && path[2] != '/') path += 2;
  return path;
}

static bool has_fact(const struct entry *entry, enum kind kind, const char *path) {
  for (int i = 0; i < entry->count; i++)
    if (entry->facts[i].kind == kind && !strcmp(entry->facts[i].path, path)) return true;
  return false;
}

static void note_input(struct tracer *tracer, enum kind kind, const char *path) {
  if (!has_word(tracer->changed, path) && !has_fact(&tracer->entry, kind, path))
    add_fact(&tracer->entry, (struct fact){kind, strdup(path), state_of(kind, path)});
}

/* Whether an output was there before is no input, but what was read from it is. */
static void note_change(struct tracer *tracer, const char *path) {
  struct entry *entry = &tracer->entry;
  if (has_word(tracer->changed, path)) return;
  add_word(&tracer->changed, path);
  for (int i = entry->count - 1; i >= 0; i--) {
    struct fact *fact = &entry->facts[i];
    if (strcmp(fact->path, path)) continue;
    if (fact->kind == CONTENT && fact->state) fact->replaced = true;
    else *fact = entry->facts[--entry->count];
  }
}

static void note_open(struct tracer *tracer, const char *path, int flags) {
  if ((flags & O_ACCMODE) == O_RDONLY && !(flags & O_CREAT)) {
    note_input(tracer, CONTENT, path);
    return;
  }
  if (!(flags & (O_TRUNC | O_EXCL)) && !has_word(tracer->changed, path))
    tracer->entry.complete = false;
  if (flags & O_EXCL) add_word(&tracer->temporary, path);
  note_change(tracer, path);
}

static bool read_path(pid_t pid, uint64_t address, char path[PATH_MAX]) {
  for (int i = 0; address && i < PATH_MAX; i += sizeof(long)) {
    errno = 0;
    long word = ptrace(PTRACE_PEEKDATA, pid, address + i, NULL);
    if (errno) return false;
    if (memchr(memcpy(path + i, &word, sizeof word), 0, sizeof word)) return true;
  }
  return false;
}

static void note_call(struct tracer *tracer, pid_t pid, const struct syscall *call,
                      const uint64_t *arguments) {
  char text[PATH_MAX];
  if (call->use == UNSUPPORTED || !read_path(pid, arguments[call->path], text)) {
    tracer->entry.complete = false;
    return;
  }
  const char *path = without_dot(text);
  if (!*path || matches(path, "/proc/* /sys/* /dev/null /dev/tty /dev/*random")) return;
  if (call->at && *path != '/' && (int)arguments[call->path - 1] != AT_FDCWD)
    tracer->entry.complete = false;
  else if (call->use == OPEN) note_open(tracer, path, arguments[call->path + 1]);
  else if (call->use == REPLACE) note_change(tracer, path);
  else if (call->use == RUN) note_input(tracer, CONTENT, path);
  else note_input(tracer, call->use == STAT ? FILE_TYPE : LINK_TARGET, path);
}

static void note_stop(struct tracer *tracer, pid_t pid) {
  struct syscall_info info = {0};
  if (syscall(SYS_ptrace, GET_SYSCALL_INFO, pid, sizeof info, &info) < 0)
    tracer->entry.complete = false;
  for (size_t i = 0; info.stop == AT_ENTRY && i < sizeof syscalls / sizeof *syscalls; i++)
    if (syscalls[i].number == info.number) note_call(tracer, pid, &syscalls[i], info.arguments);
}

/* Follows the child and its descendants until it ends, and gives its exit status. */
static int follow(struct tracer *tracer, pid_t child) {
  long options = PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK |
                 PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC;
  int status;
  for (pid_t pid; (pid = waitpid(-1, &status, __WALL)) > 0;) {
    if (!WIFSTOPPED(status)) {
      if (pid == child) return exit_status(status);
      continue;
    }
    long signal = WSTOPSIG(status);
    if (signal == (SIGTRAP | 0x80)) note_stop(tracer, pid);
    if (signal == SIGSTOP) ptrace(PTRACE_SETOPTIONS, pid, NULL, options);
    bool is_ours = (signal & 0x7f) == SIGTRAP || signal == SIGSTOP;
    ptrace(PTRACE_SYSCALL, pid, NULL, is_ours ? 0 : signal);
  }
  return 1;
}

static void note_outputs(struct tracer *tracer, const char *object) {
  for (int i = 0; i < tracer->changed.count; i++) {
    char *path = tracer->changed.at[i];
    struct bytes data = read_file(path);
    if (!data.at && state_of(FILE_TYPE, path)) tracer->entry.complete = false;
    else if (data.at || !has_word(tracer->temporary, path))
      add_fact(&tracer->entry, (struct fact){data.at ? WROTE : REMOVED,
                                             object && !strcmp(path, object) ? "" : path,
                                             .data = data});
  }
}

struct entry trace(const struct unit *unit) {
  struct tracer tracer = {.entry.complete = true};
  int output = memory_file(), errors = memory_file();
  if (unit->object) add_word(&tracer.changed, unit->object);
  pid_t child = fork();
  if (!child) {
    struct words command = unit->command;
    if (unit->object) {
      add_word(&command, "-c");
      add_word(&command, "-o");
      add_word(&command, unit->object);
    }
    if (!ptrace(PTRACE_TRACEME, 0, NULL, NULL)) raise(SIGSTOP);
    execute(command.at, output, errors);
  }
  struct entry *entry = &tracer.entry;
  entry->status = follow(&tracer, child);
  /* This also fails if the compiler could not be traced at all. */
  entry->complete &= has_fact(entry, CONTENT, without_dot(unit->source));
  note_outputs(&tracer, unit->object);
  add_fact(entry, (struct fact){PRINTED, "", .data = read_all(output)});
  add_fact(entry, (struct fact){COMPLAINED, "", .data = read_all(errors)});
  return *entry;
}
