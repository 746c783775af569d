/* The cache's entries: their keys, their files, and whether they fit the files that are there. */
#include "cache.h"

/* The variables that differ between builds, and mean nothing to a compiler. */
#define IRRELEVANT "AFINA_* MAKEFLAGS=* MFLAGS=* MAKELEVEL=* MAKE_TERM* OLDPWD=* SHLVL=* _=*"

void add_fact(struct entry *entry, struct fact fact) {
  entry->facts = realloc(entry->facts, (entry->count + 1) * sizeof fact);
  entry->facts[entry->count++] = fact;
}

static int by_text(const void *one, const void *other) {
  return strcmp(*(char *const *)one, *(char *const *)other);
}

/* The name of the folder with the entries for this command, environment and source text. */
char *key_of(const struct unit *unit, bool without_w) {
  char folder[PATH_MAX] = "", *key = malloc(33);
  struct words words = {0};
  add_word(&words, getcwd(folder, sizeof folder) ? folder : "");
  for (char **variable = environ; *variable; variable++)
    if (!matches(*variable, IRRELEVANT)) add_word(&words, *variable);
  qsort(words.at, words.count, sizeof *words.at, by_text);
  for (char **word = unit->command.at; *word; word++)
    if (!without_w || strcmp(*word, "-w")) add_word(&words, *word);
  hash value = state_of(CONTENT, unit->source);
  for (char **word = words.at; *word; word++) value = mix(value, *word, strlen(*word));
  sprintf(key, "%016llx%016llx", (unsigned long long)(value >> 64), (unsigned long long)value);
  return key;
}

/* The structures are stored as they are, since no cache outlives the program that wrote it. */
bool save(const struct entry *entry, int fd) {
  FILE *file = fdopen(fd, "w");
  if (!file) return false;
  fwrite(entry, sizeof *entry, 1, file);
  for (const struct fact *fact = entry->facts; fact < entry->facts + entry->count; fact++) {
    fwrite(fact, sizeof *fact, 1, file);
    fwrite(fact->path, strlen(fact->path) + 1, 1, file);
    fwrite(fact->data.at, 1, fact->data.size, file);
  }
  return !(ferror(file) | fclose(file));
}

bool load(const char *path, struct entry *entry) {
  char *next = read_file(path).at;
  if (!next) return false;
  memcpy(entry, next, sizeof *entry);
  next += sizeof *entry;
  entry->facts = calloc(entry->count, sizeof *entry->facts);
  for (struct fact *fact = entry->facts; fact < entry->facts + entry->count; fact++) {
    memcpy(fact, next, sizeof *fact);
    fact->path = next + sizeof *fact;
    fact->data.at = fact->path + strlen(fact->path) + 1;
    next = fact->data.at + fact->data.size;
  }
  return true;
}

/* Whether all is as the compilation found it. `afterwards`, what it has replaced is left out. */
bool inputs_hold(const struct entry *entry, bool afterwards) {
  for (const struct fact *fact = entry->facts; fact < entry->facts + entry->count; fact++)
    if (fact->kind <= CONTENT && !(afterwards && fact->replaced) &&
        state_of(fact->kind, fact->path) != fact->state)
      return false;
  return true;
}

static bool holds(const char *path, struct bytes data) {
  struct bytes found = read_file(path);
  bool same = found.at && found.size == data.size && !memcmp(found.at, data.at, data.size);
  free(found.at);
  return same;
}

bool outputs_hold(const struct entry *entry) {
  for (const struct fact *fact = entry->facts; fact < entry->facts + entry->count; fact++)
    if (fact->kind == WROTE && *fact->path && !holds(fact->path, fact->data)) return false;
  return true;
}

/* No other compilation may see half of the file. */
static bool replace(const char *path, struct bytes data) {
  char part[PATH_MAX + 32];
  snprintf(part, sizeof part, "%s.%d~", path, (int)getpid());
  int fd = open(part, O_WRONLY | O_CREAT | O_TRUNC, 0666);
  bool done = fd >= 0 && write_all(fd, data) && !close(fd) && !rename(part, path);
  if (!done) unlink(part);
  return done;
}

/* Changes the files as the compilation did. Compilers leave a module's time if it is the same. */
bool restore(const struct entry *entry, const struct unit *unit) {
  for (const struct fact *fact = entry->facts; fact < entry->facts + entry->count; fact++) {
    const char *path = *fact->path ? fact->path : unit->object;
    if (fact->kind == REMOVED) unlink(path);
    if (fact->kind != WROTE || (matches(path, "*.mod *.smod") && holds(path, fact->data))) continue;
    if (state_of(LINK_TARGET, path) || !replace(path, fact->data)) return false;
  }
  return true;
}
