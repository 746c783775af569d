/* A compiler launcher that compiles only what has changed.
 *
 * usage: compile-cache FOLDER CORES COMPILER ARGUMENT...
 *
 * FOLDER has a subfolder for each key, with an entry for each state of the files that were read.
 * Wherever there is a doubt, the call is run as it was given. */
#include "cache.h"

/* A process that sees to one unit. It shares this with its parent, and fills in `muted` and `entry`. */
struct job {
  pid_t pid;
  bool ended, muted;
  char entry[PATH_MAX];
};

static bool reuse(const char *folder, const struct unit *unit, struct job *job) {
  DIR *entries = opendir(folder);
  for (struct dirent *name; entries && (name = readdir(entries));) {
    struct entry entry;
    char *path = joined(folder, name->d_name);
    if (*name->d_name != '.' && load(path, &entry) && inputs_hold(&entry, false) &&
        restore(&entry, unit))
      return strcpy(job->entry, path);
  }
  return false;
}

/* An entry that must not be reused keeps a hidden name, for the parent alone. */
static void compile(const char *folder, const struct unit *unit, struct job *job) {
  struct entry entry = trace(unit);
  mkdir(folder, 0700);
  char *hidden = joined(folder, ".XXXXXX");
  if (!save(&entry, mkstemp(hidden))) return;
  char *shown = joined(folder, strrchr(hidden, '.') + 1);
  bool reusable = !entry.status && entry.complete && inputs_hold(&entry, true);
  strcpy(job->entry, reusable && !rename(hidden, shown) ? shown : hidden);
}

/* What has compiled without -w is the same with it, but for the warnings. */
static void work(const char *cache, const struct unit *unit, struct job *job) {
  char *folder = joined(cache, key_of(unit, false));
  job->muted = has_word(unit->command, "-w") && reuse(joined(cache, key_of(unit, true)), unit, job);
  if (!job->muted && !reuse(folder, unit, job)) compile(folder, unit, job);
}

/* Each job locks a file while it runs, so that all calls of all builds share the cores. */
static int take_core(const char *cache, int cores) {
  for (int core = 0; core < cores; core++) {
    char name[32];
    sprintf(name, "core-%d", core);
    int fd = open(joined(cache, name), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (!flock(fd, LOCK_EX | LOCK_NB)) return fd;
    close(fd);
  }
  return -1;
}

static int next_ready(const struct call *call, const struct job *jobs) {
  for (int i = 0; i < call->count; i++) {
    bool ready = !jobs[i].pid;
    for (int j = 0; ready && j < i; j++)
      ready = jobs[j].ended || !must_follow(&call->units[i], &call->units[j]);
    if (ready) return i;
  }
  return -1;
}

/* One job runs in any case, as the compiler would have. Further ones need a free core. */
static bool run_jobs(const char *cache, int cores, const struct call *call, struct job *jobs) {
  for (int running = 0, next; (next = next_ready(call, jobs)) >= 0 || running;) {
    int core = next < 0 ? -1 : take_core(cache, cores);
    if (core >= 0 || !running) {
      pid_t pid = fork();
      if (!pid) {
        work(cache, &call->units[next], &jobs[next]);
        _exit(0);
      }
      close(core);
      jobs[next].pid = pid;
      jobs[next].ended = pid < 0;
      running += pid > 0;
      continue;
    }
    pid_t pid = wait(NULL);
    if (pid < 0) return false;
    for (int i = 0; i < call->count; i++)
      if (jobs[i].pid == pid && !jobs[i].ended) jobs[i].ended = true, running--;
  }
  return true;
}

/* Whether a unit has read and left what it would have if the units had run one after the other. */
static bool is_as_in_order(const struct unit *unit, const struct entry *entry) {
  return (entry->complete || !unit->is_fortran) && inputs_hold(entry, true) && outputs_hold(entry);
}

static bool link_objects(const struct call *call, int output, int errors) {
  int status;
  pid_t pid = fork();
  if (!pid) execute(call->link.at, output, errors);
  return pid > 0 && waitpid(pid, &status, 0) == pid && !status;
}

static void print_streams(const struct entry *entry) {
  for (const struct fact *fact = entry->facts; fact < entry->facts + entry->count; fact++)
    if (fact->kind >= PRINTED)
      write_all(fact->kind == PRINTED ? STDOUT_FILENO : STDERR_FILENO, fact->data);
}

/* Gives the call's exit status, or -1 if it has printed nothing and is to be run as it was given. */
static int run(const char *cache, int cores, const struct call *call) {
  struct job *jobs = mmap(NULL, call->count * sizeof *jobs, PROT_READ | PROT_WRITE,
                          MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  struct entry *entries = calloc(call->count, sizeof *entries);
  struct stat made;
  int status = 0, output = memory_file(), errors = memory_file();
  if (errors < 0 || jobs == MAP_FAILED || !run_jobs(cache, cores, call, jobs)) return -1;
  for (int i = 0; i < call->count; i++) {
    if (!load(jobs[i].entry, &entries[i])) return -1;
    if (call->count > 1 && !is_as_in_order(&call->units[i], &entries[i])) return -1;
    const char *object = call->units[i].object;
    /* A driver may pass over a source of another language, and a linker over an empty file. */
    if (object && !entries[i].status && (stat(object, &made) || !made.st_size)) return -1;
    if (entries[i].status > status) status = entries[i].status;
  }
  if (!status && call->link.count && !link_objects(call, output, errors)) return -1;
  for (int i = 0; i < call->count; i++)
    if (!jobs[i].muted) print_streams(&entries[i]);
  write_all(STDOUT_FILENO, read_all(output));
  write_all(STDERR_FILENO, read_all(errors));
  return status;
}

int main(int count, char **words) {
  struct call call;
  if (count < 4) return 2;
  int status = split(words + 3, &call) ? run(words[1], atoi(words[2]), &call) : -1;
  for (int i = 0; i < call.count; i++)
    if (call.units[i].object) unlink(call.units[i].object);
  if (status < 0) execute(words + 3, STDOUT_FILENO, STDERR_FILENO);
  return status;
}
