/* The command's processes, and which of their threads are running, from /proc. */

struct process {
  struct process *next_in_bucket, *next_watched;
  /* A thread that is being sampled has an entry too, whose `group` is its process. */
  pid_t pid, group;
  /* How long that thread is left alone, and until when. */
  double pause, paused_until;
  const struct mapping *mappings;
  /* It changes with each exec. */
  uint64_t stack_start;
  /* The last scan of /proc that listed it. */
  unsigned listed;
  int watched;
  unsigned long user_ticks, system_ticks;
};

struct status {
  char state;
  pid_t parent;
  unsigned long user_ticks, system_ticks;
  int threads;
  uint64_t stack_start;
};

/* What was running at one moment. */
struct census {
  int processes, threads, most_threads_in_one;
};

static struct process *watched;
static double user_ticks, system_ticks;

static struct process *process_of(pid_t pid) {
  static struct process *buckets[4096];
  struct process **it = &buckets[pid % 4096u];
  while (*it && (*it)->pid != pid) it = &(*it)->next_in_bucket;
  if (!*it) (*it = allocate(sizeof **it))->pid = pid;
  return *it;
}

/* Of a whole process if `tid` is 0. */
static int read_status(pid_t pid, pid_t tid, struct status *it) {
  char text[1024], *rest;
  snprintf(text, sizeof text, tid ? "/proc/%d/task/%d/stat" : "/proc/%d/stat", pid, tid);
  int fd = open(text, O_RDONLY | O_CLOEXEC);
  if (fd < 0) return 0;
  ssize_t length = read(fd, text, sizeof text - 1);
  close(fd);
  text[length > 0 ? length : 0] = 0;
  return (rest = strrchr(text, ')')) &&
         sscanf(rest,
                ") %c %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %lu %lu %*s %*s %*s %*s %d"
                " %*s %*s %*s %*s %*s %*s %*s %" SCNu64,
                &it->state, &it->parent, &it->user_ticks, &it->system_ticks, &it->threads,
                &it->stack_start) == 6;
}

static pid_t next_number(DIR *folder) {
  for (struct dirent *entry; folder && (entry = readdir(folder));)
    if (atoi(entry->d_name) > 0) return atoi(entry->d_name);
  if (folder) closedir(folder);
  return 0;
}

/* Watches each new process whose parent is the sampler or is watched. */
static void find_descendants(void) {
  static unsigned scan = 1;
  DIR *all = opendir("/proc");
  scan++;
  for (pid_t pid; (pid = next_number(all));) {
    struct process *it = process_of(pid);
    struct status status;
    if (it->listed != scan - 1 && !it->watched && read_status(pid, 0, &status) &&
        (status.parent == getpid() || process_of(status.parent)->watched)) {
      it->watched = 1;
      it->user_ticks = it->system_ticks = 0;
      it->next_watched = watched;
      watched = it;
    }
    it->listed = scan;
  }
}

static int count_running(pid_t pid, const struct status *whole, void (*visit)(pid_t, pid_t)) {
  char name[32];
  int running = 0;
  if (whole->threads == 1) {
    if (whole->state == 'R' && visit) visit(pid, pid);
    return whole->state == 'R';
  }
  snprintf(name, sizeof name, "/proc/%d/task", pid);
  DIR *threads = opendir(name);
  for (pid_t tid; (tid = next_number(threads));) {
    struct status status;
    if (!read_status(pid, tid, &status) || status.state != 'R') continue;
    running++;
    if (visit) visit(pid, tid);
  }
  return running;
}

/* A thread that only waits for a processor counts as running, so that other load is not blamed on
 * the program. `visit`, if given, is called for each. */
static struct census take_census(void (*visit)(pid_t pid, pid_t tid)) {
  struct census census = {0};
  for (struct process **link = &watched, *it; (it = *link);) {
    struct status status;
    if (!read_status(it->pid, 0, &status)) {
      it->watched = 0;
      *link = it->next_watched;
      continue;
    }
    if (visit && it->stack_start != status.stack_start) it->mappings = NULL;
    it->stack_start = status.stack_start;
    user_ticks += (double)status.user_ticks - it->user_ticks;
    system_ticks += (double)status.system_ticks - it->system_ticks;
    it->user_ticks = status.user_ticks;
    it->system_ticks = status.system_ticks;
    int running = count_running(it->pid, &status, visit);
    census.processes += running > 0;
    census.threads += running;
    if (running > census.most_threads_in_one) census.most_threads_in_one = running;
    link = &it->next_watched;
  }
  return census;
}
