/* Splits a call of a compiler into one compilation for each source, and a link. */
#include "cache.h"
#include <ctype.h>

#define FORTRAN "*.[fF] *.[fF][09][0358] *.for *.FOR *.ftn *.FTN *.fpp *.FPP"
/* Not C++: Afina changes none, and its many headers make a traced compiler twice as slow. */
#define SOURCES "*.c " FORTRAN
#define LIBRARIES "*.o *.a *.so *.so.[0-9]*"

/* A call with an option that none of these lists has is not split. */
#define FOR_BOTH                                                                            \
  "-[ODUIJWfgm]* -w -std=* -stdlib=* -ansi -pedantic* -pthread -pipe -cpp -nocpp -nostdinc* " \
  "-static -isystem* -iquote* -idirafter* -include -imacros --param --param=* --sysroot=*"
#define FOR_LINK "-[lL]* -Wl,* -Xlinker -fuse-ld=* -rdynamic -s -static-lib*"
/* With a link, the name of the file that these write would depend on the program's. */
#define ONLY_WITHOUT_LINK "-MD -MMD -MP -M[FTQ]* -Wp,*"
#define WITH_VALUE                                                                        \
  "-[oDUIJlL] -M[FTQ] -Xlinker -isystem -iquote -idirafter -include -imacros --param -mllvm " \
  "-mmlir -module-dir -fintrinsic-modules-path"
/* These make no object, or name or share further files in a way that depends on the call's form. */
#define NEVER                                                                                    \
  "-fsyntax-only -f*profile* -f*coverage* -fbranch-probabilities -fdump-* -fdebug-dump* "          \
  "-fopt-info*=* -f*-record* -fstack-usage -fcallgraph-info* -ftime-* -f*-report* -fmodule* "      \
  "-fplugin* -fcompare-debug* -fc-prototypes* -fdiagnostics-format* -foffload* -fopenmp-targets* " \
  "-fsycl* -fast -gsplit-dwarf* -gen-* -gcc-* -module -Wa,-a*"

static char *temporary_object(void) {
  char *path = joined(getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp", "afina-XXXXXX.o");
  int fd = mkstemps(path, 2);
  return fd < 0 || close(fd) ? NULL : path;
}

/* A guess, which only orders the compilations. What they really read is checked afterwards. */
static void scan_modules(struct unit *unit) {
  char *rest = read_file(unit->source).at, word[16], name[64];
  for (char *next = rest; next && *next; next++) *next = tolower((unsigned char)*next);
  while (rest) {
    char *line = strsep(&rest, "\n;");
    int found = sscanf(line, "%*[# \t]%15[a-z]%*[ \t:]%63[a-z0-9_]", word, name);
    if (found < 1) found = sscanf(line, "%15[a-z]%*[ \t:]%63[a-z0-9_]", word, name);
    if (found < 1) continue;
    bool is_use = !strcmp(word, "use"), is_submodule = !strcmp(word, "submodule");
    if (found == 2 && is_use) add_word(&unit->uses, name);
    if (found == 2 && !strcmp(word, "module") && !matches(name, "procedure subroutine function"))
      add_word(&unit->defines, name);
    if (is_submodule) add_word(&unit->defines, unit->source);
    unit->may_use_any |= is_submodule || !strcmp(word, "include") ||
                         (is_use && found < 2 && !matches(line, "*,intrinsic* *,?intrinsic*"));
  }
}

static bool needs(const struct unit *user, const struct unit *definer) {
  for (int i = 0; i < definer->defines.count; i++) {
    const char *module = definer->defines.at[i];
    if (has_word(user->uses, module) || has_word(user->defines, module)) return true;
  }
  return false;
}

bool must_follow(const struct unit *later, const struct unit *earlier) {
  return (later->may_use_any && earlier->defines.count) || needs(later, earlier) ||
         needs(earlier, later);
}

enum role { UNKNOWN, SOURCE, BOTH, LINK };

static enum role role_of(const char *word, bool links) {
  if (*word == '@' || matches(word, NEVER)) return UNKNOWN;
  if (*word != '-' && matches(word, SOURCES)) return SOURCE;
  if (*word != '-') return links && matches(word, LIBRARIES) ? LINK : UNKNOWN;
  if (matches(word, "-o " FOR_LINK)) return links ? LINK : BOTH;
  if (matches(word, "-c " ONLY_WITHOUT_LINK)) return links ? UNKNOWN : BOTH;
  return matches(word, FOR_BOTH) ? BOTH : UNKNOWN;
}

/* Tells whether the call is understood. */
bool split(char **words, struct call *call) {
  int count = 0;
  bool links = true, names_output = false;
  for (; words[count]; count++) links &= strcmp(words[count], "-c") != 0;
  enum role *roles = calloc(count, sizeof *roles);
  *call = (struct call){calloc(count, sizeof *call->units), 0, {0}};
  roles[0] = BOTH;
  for (int i = 1; i < count; i++) {
    if ((roles[i] = role_of(words[i], links)) == UNKNOWN) return false;
    if (roles[i] == SOURCE) call->count++;
    names_output |= matches(words[i], "-o -MF* -Wp,-M*");
    if (matches(words[i], WITH_VALUE)) {
      if (++i == count || matches(words[i], "- -c /dev/* /proc/*")) return false;
      roles[i] = roles[i - 1];
    }
  }
  if (!call->count || (call->count > 1 && !links && names_output)) return false;

  struct unit *unit = call->units;
  for (int i = 0; i < count; i++) {
    if (roles[i] != SOURCE) {
      if (links) add_word(&call->link, words[i]);
      continue;
    }
    unit->source = words[i];
    for (int j = 0; j < count; j++)
      if (roles[j] == BOTH || j == i) add_word(&unit->command, words[j]);
    if (links && !(unit->object = temporary_object())) return false;
    if (links) add_word(&call->link, unit->object);
    unit->is_fortran = matches(unit->source, FORTRAN);
    if (unit->is_fortran && call->count > 1) scan_modules(unit);
    unit++;
  }
  return true;
}
