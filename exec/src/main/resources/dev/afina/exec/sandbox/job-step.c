/* Slurm's daemon starts the tasks of a job step, so they inherit a trial's environment and not its
   sandbox. Preloaded, this starts the first program of each task again, after the shell line in
   AFINA_CONFINE. It runs before the C library has set up `environ`. */
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *value_of(const char *prefix, char **variables) {
  for (; *variables; variables++)
    if (strncmp(*variables, prefix, strlen(prefix)) == 0) return *variables + strlen(prefix);
  return NULL;
}

__attribute__((constructor)) static void confine(int count, char **arguments, char **variables) {
  const char *step = value_of("SLURM_STEP_ID=", variables), *line = value_of("AFINA_CONFINE=", variables);
  const char *confined = value_of("AFINA_CONFINED_STEP=", variables);
  if (!step || !line || (confined && strcmp(confined, step) == 0)) return;

  size_t length = 0;
  while (variables[length]) length++;
  char mark[64], program[PATH_MAX] = "", *all[length + 2];
  snprintf(mark, sizeof mark, "AFINA_CONFINED_STEP=%s", step);
  size_t kept = 0;
  for (size_t at = 0; at < length; at++)
    if (strncmp(variables[at], mark, strlen("AFINA_CONFINED_STEP=")) != 0) all[kept++] = variables[at];
  all[kept++] = mark;
  all[kept] = NULL;

  char *words[count + 5];
  memcpy(words, (char *[]){"sh", "-c", (char *)line, "sh", program}, 5 * sizeof *words);
  memcpy(words + 5, arguments + 1, count * sizeof *words);
  if (readlink("/proc/self/exe", program, sizeof program - 1) > 0) execve("/bin/sh", words, all);
  _exit(126);
}
