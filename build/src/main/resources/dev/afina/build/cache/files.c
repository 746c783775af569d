/* Words, hashes and the state of files. */
#include "cache.h"
#include <fnmatch.h>

enum { LARGEST_HASHED = 16 << 20 };

void add_word(struct words *list, const char *word) {
  list->at = realloc(list->at, (list->count + 2) * sizeof *list->at);
  list->at[list->count++] = strdup(word);
  list->at[list->count] = NULL;
}

bool has_word(struct words list, const char *word) {
  for (int i = 0; i < list.count; i++)
    if (!strcmp(list.at[i], word)) return true;
  return false;
}

/* The patterns are the shell's, with spaces between them. */
bool matches(const char *word, const char *patterns) {
  char *rest = strdupa(patterns);
  while (rest)
    if (!fnmatch(strsep(&rest, " "), word, 0)) return true;
  return false;
}

char *joined(const char *folder, const char *name) {
  char *path = malloc(strlen(folder) + strlen(name) + 2);
  sprintf(path, "%s/%s", folder, name);
  return path;
}

/* FNV-1a with 128 bits. The size comes last, so that it matters where a piece ends. */
hash mix(hash seed, const void *data, size_t size) {
  register const hash prime = ((hash)1 << 88) + 0x13b;
  register hash value = seed + 1;
  for (register const unsigned char *next = data, *end = next + size; next < end; next++)
    value = (value ^ *next) * prime;
  return (value ^ size) * prime;
}

/* From the start of the file. The bytes are null if it cannot be read, and else end in a null. */
struct bytes read_all(int fd) {
  struct stat status;
  if (fstat(fd, &status) || !S_ISREG(status.st_mode)) return (struct bytes){0};
  struct bytes data = {calloc(status.st_size + 1, 1), status.st_size};
  return pread(fd, data.at, data.size, 0) == status.st_size ? data : (struct bytes){0};
}

struct bytes read_file(const char *path) {
  int fd = open(path, O_RDONLY | O_NONBLOCK);
  struct bytes data = read_all(fd);
  close(fd);
  return data;
}

bool write_all(int fd, struct bytes data) {
  for (ssize_t done; data.size; data.at += done, data.size -= done)
    if ((done = write(fd, data.at, data.size)) <= 0) return false;
  return true;
}

static hash names_in(const char *folder) {
  struct dirent **entries;
  hash value = S_IFDIR;
  for (int i = 0, count = scandir(folder, &entries, NULL, alphasort); i < count; i++)
    value = mix(value, entries[i]->d_name, strlen(entries[i]->d_name));
  return value;
}

/* The compiler's programs and libraries are too large to read each time, so their times count. */
static hash content_of(const char *path, const struct stat *status) {
  char start[4] = "";
  int fd = open(path, O_RDONLY);
  bool by_time = pread(fd, start, sizeof start, 0) < 0 || !memcmp(start, "\177ELF", sizeof start) ||
                 status->st_size > LARGEST_HASHED;
  struct bytes data = by_time ? (struct bytes){0} : read_all(fd);
  close(fd);
  int64_t times[] = {status->st_size, status->st_mtim.tv_sec, status->st_mtim.tv_nsec,
                     status->st_ctim.tv_sec, status->st_ctim.tv_nsec};
  hash value = data.at ? mix(S_IFREG, data.at, data.size) : mix(0, times, sizeof times);
  free(data.at);
  return value;
}

/* What a program learns when it looks at the path in this way; 0 if it finds nothing. */
hash state_of(enum kind kind, const char *path) {
  char target[PATH_MAX];
  struct stat status;
  if (kind == LINK_TARGET) {
    ssize_t length = readlink(path, target, sizeof target);
    return length < 0 ? 0 : mix(0, target, length);
  }
  if (stat(path, &status)) return 0;
  if (kind == CONTENT && S_ISDIR(status.st_mode)) return names_in(path);
  if (kind == CONTENT && S_ISREG(status.st_mode)) return content_of(path, &status);
  return status.st_mode & S_IFMT;
}

int memory_file(void) { return syscall(SYS_memfd_create, "afina", 1 /* MFD_CLOEXEC */); }
