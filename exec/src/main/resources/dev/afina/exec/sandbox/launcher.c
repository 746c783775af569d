/* Confines a command, runs it and measures it.
 *
 * usage: launcher REPORT [[try] STEP ARGUMENT...]... -- COMMAND...
 *
 * The steps are listed in main, and Steps.java explains them. REPORT gets these records, each of
 * which ends in a null byte:
 *   failed WHY                        a step has failed, and the command is not run
 *   skipped PATH                      an overlay that was only tried could not be mounted
 *   write|create|remove|move PATH     the traced command has tried that
 *   ended SECONDS CPU-SECONDS PEAK-KILOBYTES */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <mntent.h>
#include <net/if.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Older kernel headers lack Landlock. */
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446, ASK_ABI = 1, PATH_BENEATH = 1 };
enum { WRITE_FILE = 1 << 1, REMOVE_AND_MAKE = 0x1ff0, REFER = 1 << 13, TRUNCATE = 1 << 14 };
struct __attribute__((packed)) path_rule {
  uint64_t access;
  int32_t fd;
};

/* They lack seccomp's notifications too. Without ALLOW_SPECULATION, a filter slows the command down.
 * SINCE_5_7 does nothing here, but is refused by the kernels that cannot let a call CONTINUE. */
enum { ALLOW_SPECULATION = 4, LISTEN = 8, SINCE_5_7 = 16, NOTIFY = 0x7fc00000, CONTINUE = 1 };
struct notice {
  uint64_t id;
  uint32_t pid, flags;
  struct seccomp_data call;
};
struct reply {
  uint64_t id, value;
  uint32_t error, flags;
};

/* The calls that are traced, and the arguments that hold a folder, a path and flags, or -1. */
static const struct call {
  int number, folder, path, flags;
  const char *kind;
} calls[] = {
#ifdef SYS_open
    {SYS_open, -1, 0, 1, "write"},       {SYS_creat, -1, 0, -1, "write"},
    {SYS_mkdir, -1, 0, -1, "create"},    {SYS_symlink, -1, 1, -1, "create"},
    {SYS_unlink, -1, 0, -1, "remove"},   {SYS_rmdir, -1, 0, -1, "remove"},
    {SYS_rename, -1, 0, -1, "move"},     {SYS_rename, -1, 1, -1, "write"},
#endif
#ifdef SYS_renameat
    {SYS_renameat, 0, 1, -1, "move"},    {SYS_renameat, 2, 3, -1, "write"},
#endif
    {SYS_renameat2, 0, 1, -1, "move"},   {SYS_renameat2, 2, 3, -1, "write"},
    {SYS_openat, 0, 1, 2, "write"},      {SYS_truncate, -1, 0, -1, "write"},
    {SYS_mkdirat, 0, 1, -1, "create"},   {SYS_symlinkat, 1, 2, -1, "create"},
    {SYS_linkat, 2, 3, -1, "create"},    {SYS_unlinkat, 0, 1, -1, "remove"}};

static int report, ruleset, listener = -1;
static uint64_t handled;

static int put(const char *file, const char *format, unsigned id) {
  int fd = open(file, O_WRONLY | O_CLOEXEC);
  return fd < 0 || dprintf(fd, format, id, id) < 0 || close(fd);
}

static int isolate(char **none) {
  unsigned user = geteuid(), group = getegid();
  (void)none;
  /* Root needs no user namespace, and would lose its rights to the files of others in one. */
  if (unshare(CLONE_NEWNS) &&
      (unshare(CLONE_NEWUSER | CLONE_NEWNS) || put("/proc/self/setgroups", "deny", 0) ||
       put("/proc/self/uid_map", "%u %u 1", user) || put("/proc/self/gid_map", "%u %u 1", group)))
    return -1;
  return mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL);
}

static int loopback(char **none) {
  struct ifreq request = {.ifr_name = "lo", .ifr_flags = IFF_UP};
  (void)none;
  return unshare(CLONE_NEWNET) ||
         ioctl(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0), SIOCSIFFLAGS, &request);
}

/* A remount must repeat the restrictions that the mount has. */
static int remount(const char *path, unsigned long flags) {
  struct statvfs now;
  return statvfs(path, &now) ||
         mount(NULL, path, NULL,
               MS_REMOUNT | MS_BIND | flags | (now.f_flag & (MS_NOSUID | MS_NODEV | MS_NOEXEC)),
               NULL);
}

static int within(const char *path, const char *folder) {
  size_t length = strlen(folder);
  return !strncmp(path, folder, length) && (!path[length] || path[length] == '/');
}

static int seal(char **none) {
  static char line[1 << 16];
  struct mntent it;
  FILE *mounts = setmntent("/proc/self/mounts", "re");
  (void)none;
  while (mounts && getmntent_r(mounts, &it, line, sizeof line)) {
    if (within(it.mnt_dir, "/proc") || within(it.mnt_dir, "/sys") ||
        within(it.mnt_dir, "/dev/pts") || within(it.mnt_dir, "/dev/mqueue") ||
        within(it.mnt_dir, "/dev/hugepages"))
      continue;
    /* The listed options come first, because statvfs would wait for a file server. */
    unsigned long flags = (hasmntopt(&it, "nosuid") ? MS_NOSUID : 0) |
                          (hasmntopt(&it, "nodev") ? MS_NODEV : 0) |
                          (hasmntopt(&it, "noexec") ? MS_NOEXEC : 0);
    if (!mount(NULL, it.mnt_dir, NULL, MS_REMOUNT | MS_BIND | MS_RDONLY | flags, NULL)) continue;
    /* Any other error means that the mount is hidden or out of the user's reach. */
    if (errno == EPERM && remount(it.mnt_dir, MS_RDONLY)) return -1;
  }
  return !mounts;
}

static int show(char **paths) { return mount(paths[1], paths[0], NULL, MS_BIND | MS_REC, NULL); }

static int share(char **paths) { return show(paths) || remount(paths[0], 0); }

static int stage(char **path) {
  return mount("afina", *path, "tmpfs", 0, NULL) || mount(NULL, *path, NULL, MS_UNBINDABLE, NULL);
}

static int memory(char **path) { return mount("afina", *path, "tmpfs", MS_NOSUID | MS_NODEV, NULL); }

static int folder(char **path) { return mkdir(*path, 0700); }

static int whiteout(char **path) { return mknod(*path, S_IFCHR | 0600, 0); }

/* Layers are named by descriptors, since commas and colons mean something in the options. */
static int mount_layers(const char *target, char **layers, int count, const char *format) {
  char options[256];
  int fds[4] = {0};
  for (int i = 0; i < count; i++)
    if ((fds[i] = open(layers[i], O_PATH | O_CLOEXEC)) < 0) return -1;
  snprintf(options, sizeof options, format, fds[0], fds[1], fds[2], fds[3]);
  int failed = mount("afina", target, "overlay", 0, options);
  for (int i = 0; i < count; i++) close(fds[i]);
  return failed;
}

#define LAYER "/proc/self/fd/%d"
#define LOWER "userxattr,index=off,lowerdir=" LAYER ":" LAYER

static int merge(char **paths) { return mount_layers(*paths, paths + 1, 2, LOWER); }

static int overlay(char **paths) {
  return mount_layers(*paths, paths + 1, 4, LOWER ",upperdir=" LAYER ",workdir=" LAYER ",volatile");
}

static int root(char **path) {
  return chdir(*path) || mount(".", "/", NULL, MS_MOVE, NULL) || chroot(".");
}

static int directory(char **path) {
  char real[PATH_MAX];
  return chdir(*path) || !getcwd(real, sizeof real) || setenv("PWD", real, 1);
}

static int landlock(char **none) {
  long abi = syscall(CREATE_RULESET, NULL, 0, ASK_ABI);
  (void)none;
  handled = WRITE_FILE | REMOVE_AND_MAKE | (abi >= 2 ? REFER : 0) | (abi >= 3 ? TRUNCATE : 0);
  return abi < 1 || (ruleset = syscall(CREATE_RULESET, &handled, sizeof handled, 0)) < 0;
}

static int add_rule(const char *path, uint64_t access) {
  struct path_rule rule = {access & handled, open(path, O_PATH | O_CLOEXEC)};
  return rule.fd < 0 || (syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0) | close(rule.fd));
}

static int allow_all(char **path) { return add_rule(*path, handled); }

static int allow_writing(char **path) { return add_rule(*path, WRITE_FILE | TRUNCATE); }

static int filter(struct sock_filter *code, unsigned short length, int flags) {
  struct sock_fprog program = {length, code};
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | ALLOW_SPECULATION, &program);
}

static int enforce(char **none) {
  /* Before its third ABI, Landlock lets any file be truncated by name. */
  struct sock_filter no_truncate[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_truncate, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  (void)none;
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || syscall(RESTRICT_SELF, ruleset, 0) ||
         (!(handled & TRUNCATE) && filter(no_truncate, COUNT(no_truncate), 0));
}

static int trace(char **none) {
  struct sock_filter code[5 * COUNT(calls) + 1], *next = code;
  (void)none;
  for (const struct call *it = calls; it < calls + COUNT(calls); it++) {
    int opens = it->flags >= 0, low_half = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 4 : 0;
    struct sock_filter test[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, it->number, opens ? 0 : 2, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS,
                 offsetof(struct seccomp_data, args) + 8 * it->flags * opens + low_half),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, O_WRONLY | O_RDWR, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, NOTIFY)};
    next = mempcpy(next, test, sizeof test);
  }
  *next = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  return (listener = filter(code, COUNT(code), LISTEN | SINCE_5_7)) < 0;
}

static void report_path(const struct notice *notice, const struct call *it) {
  char name[64], path[PATH_MAX + 1] = "", base[PATH_MAX + 1] = "";
  int folder = it->folder < 0 ? AT_FDCWD : (int)notice->call.args[it->folder];
  snprintf(name, sizeof name, "/proc/%u/mem", notice->pid);
  int memory = open(name, O_RDONLY);
  ssize_t length = pread(memory, path, PATH_MAX, notice->call.args[it->path]);
  close(memory);
  snprintf(name, sizeof name, folder == AT_FDCWD ? "/proc/%u/cwd" : "/proc/%u/fd/%d", notice->pid,
           folder);
  if (length > 0 && (*path == '/' || readlink(name, base, PATH_MAX) > 0))
    dprintf(report, "%s %s/%s%c", it->kind, base, path, 0);
}

/* Reports each traced call and lets it go on, until the command ends. */
static void follow(pid_t child, const sigset_t *blocked) {
  struct pollfd sources[] = {{listener, POLLIN, 0}, {signalfd(-1, blocked, 0), POLLIN, 0}};
  siginfo_t ended = {0};
  while (!ended.si_pid && poll(sources, 2, -1) > 0) {
    struct notice notice = {0};
    struct signalfd_siginfo signal;
    if (sources[0].revents && !ioctl(listener, _IOWR('!', 0, struct notice), &notice)) {
      for (const struct call *it = calls; it < calls + COUNT(calls); it++)
        if (it->number == notice.call.nr) report_path(&notice, it);
      ioctl(listener, _IOWR('!', 1, struct reply), &(struct reply){notice.id, 0, 0, CONTINUE});
    }
    if (sources[1].revents && read(sources[1].fd, &signal, sizeof signal) > 0)
      waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT);
  }
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

/* The launcher outlives the command, so that taking the mounts down is not in the command's time. */
static int run(char **command) {
  sigset_t all, inherited;
  struct rusage usage;
  int status;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &inherited);
  double start = now();
  pid_t child = fork();
  if (!child) {
    sigprocmask(SIG_SETMASK, &inherited, NULL);
    execvp(*command, command);
    int missing = errno == ENOENT;
    fprintf(stderr, "%s: %s\n", *command, missing ? "not found" : strerror(errno));
    _exit(missing ? 127 : 126);
  }
  if (child > 0 && listener >= 0) follow(child, &all);
  if (child < 0 || wait4(child, &status, 0, &usage) < 0) {
    dprintf(report, "failed fork: %s%c", strerror(errno), 0);
    return 1;
  }
  dprintf(report, "ended %.6f %.6f %ld%c", now() - start,
          usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
              (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
          usage.ru_maxrss, 0);
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

int main(int count, char **words) {
  static const struct {
    const char *name;
    int arguments;
    int (*take)(char **);
  } steps[] = {{"isolate", 0, isolate},     {"loopback", 0, loopback},
               {"seal", 0, seal},           {"show", 2, show},
               {"share", 2, share},         {"stage", 1, stage},
               {"memory", 1, memory},       {"folder", 1, folder},
               {"whiteout", 1, whiteout},   {"merge", 3, merge},
               {"overlay", 5, overlay},     {"root", 1, root},
               {"directory", 1, directory}, {"landlock", 0, landlock},
               {"allow-all", 1, allow_all}, {"allow-writing", 1, allow_writing},
               {"enforce", 0, enforce},     {"trace", 0, trace}};
  report = count > 3 ? open(words[1], O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
  if (report < 0) return 2;
  for (words += 2; strcmp(*words, "--");) {
    int optional = !strcmp(*words, "try");
    size_t i = 0;
    words += optional;
    while (strcmp(*words, steps[i].name))
      if (++i == COUNT(steps)) return 2;
    int failed = steps[i].take(words + 1);
    if (failed && optional && steps[i].take == overlay) dprintf(report, "skipped %s%c", words[1], 0);
    if (failed && !optional) {
      dprintf(report, "failed %s%s%s: %s%c", *words, steps[i].arguments ? " " : "",
              steps[i].arguments ? words[1] : "", strerror(errno), 0);
      return 1;
    }
    words += 1 + steps[i].arguments;
  }
  return run(words + 1);
}
