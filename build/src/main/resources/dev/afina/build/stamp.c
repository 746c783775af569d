/* Joins the object of a callee, and sets its STAMP to VALUE if calls of its PROCEDURES reach it.
   They do not under the linker's --wrap, or if another module interposes on one. The stamp is
   hidden, since a shared library can be replaced without its callers. */
#define WEAK __attribute__((weak))
#define HIDDEN __attribute__((visibility("hidden")))

HIDDEN __attribute__((common)) int STAMP;
extern const char __ehdr_start[] WEAK HIDDEN, _etext[] WEAK HIDDEN;

#define PROCEDURE(name) extern void name(void), __wrap_##name(void) WEAK;
PROCEDURES
#undef PROCEDURE

static int afina_is_reached(void (*procedure)(void), void (*wrapper)(void)) {
  const char *address = (const char *)procedure;
  return !wrapper && address >= __ehdr_start && address < _etext;
}

__attribute__((constructor)) static void afina_set_stamp(void) {
#define PROCEDURE(name) afina_is_reached(name, __wrap_##name) &&
  if (PROCEDURES 1) STAMP = VALUE;
}
