/* Stands in front of a program, and becomes its best binary so far, or now and then the
 * instrumented one. It always ends in exec, so the arguments, streams, signals and exit status are
 * the program's own. Afina defines FOLDER, EVERY and SHADOW before this text. */
#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Profiles must not fill the disk when nobody refreshes. */
enum { MOST_WAITING_FILES = 200, CANNOT_RUN = 127 };

static int is_due(void) {
  int file = open(FOLDER "/count", O_RDWR);
  if (file < 0) return 0;
  unsigned long *count = mmap(NULL, sizeof *count, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  return count != MAP_FAILED && __atomic_add_fetch(count, 1, __ATOMIC_RELAXED) % EVERY == 0;
}

static int has_room(void) {
  DIR *folder = opendir(FOLDER "/profiles");
  if (!folder) return 0;
  int files = 0;
  while (readdir(folder)) files++;
  closedir(folder);
  return files < MOST_WAITING_FILES;
}

/* The mark says when the run began. Where it cannot be written, the profile could not be either. */
static void become_instrumented(char **arguments) {
  char mark[sizeof FOLDER + 64];
  snprintf(mark, sizeof mark, "%s/profiles/start.%ld", FOLDER, (long)getpid());
  int file = open(mark, O_WRONLY | O_CREAT | O_TRUNC, 0666);
  if (file < 0) return;
  close(file);
  execv(FOLDER "/instrumented", arguments);
  unlink(mark);
}

/* The second run reads the same input if that is a file, and holds no other stream of the first. */
static void detach(void) {
  struct stat input;
  int is_file = fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode);
  int own = open(is_file ? "/proc/self/fd/0" : "/dev/null", O_RDONLY);
  lseek(own, is_file ? lseek(STDIN_FILENO, 0, SEEK_CUR) : 0, SEEK_SET);
  int nowhere = open("/dev/null", O_WRONLY);
  if (own < 0 || nowhere < 0) _exit(0);
  dup2(own, STDIN_FILENO);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  /* closefrom came with glibc 2.34. */
  DIR *open_files = opendir("/proc/self/fd");
  for (struct dirent *file; open_files && (file = readdir(open_files));)
    if (atoi(file->d_name) > STDERR_FILENO && atoi(file->d_name) != dirfd(open_files))
      close(atoi(file->d_name));
  if (open_files) closedir(open_files);
  setsid();
}

/* As a grandchild, so that the program finds no child that it has not started. */
static void start_shadow(char **arguments) {
  pid_t child = fork();
  if (child == 0) {
    detach();
    if (fork() == 0) become_instrumented(arguments);
    _exit(0);
  }
  if (child > 0) waitpid(child, NULL, 0);
}

int main(int count, char **arguments) {
  (void)count;
  if (is_due() && has_room()) (SHADOW ? start_shadow : become_instrumented)(arguments);
  execv(FOLDER "/current", arguments);
  perror("afina: cannot run " FOLDER "/current");
  return CANNOT_RUN;
}
