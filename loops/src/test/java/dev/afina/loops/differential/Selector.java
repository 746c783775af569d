package dev.afina.loops.differential;

/**
 * How the preprocessor tells the two configurations apart in one place.
 *
 * @param option the macro that the command line sets. No other selector uses it.
 */
record Selector(String option, Test test, Origin origin) {
  /** The directives that choose between two texts. */
  enum Test {
    IFDEF,
    IFNDEF,
    /** The first configuration is the one that sets the option. */
    IFDEF_IN_FIRST,
    /** The first configuration relies on an undefined macro being 0. */
    IF_NONZERO,
    IF_GREATER,
    /** Each configuration has a branch with a test of its own. */
    ELIF,
    /** The first configuration's branch lies between two that it does not take. */
    ELIF_BETWEEN,
    NESTED,
    /** Tests a macro that an earlier {@code #ifdef} defines. */
    DERIVED
  }

  /** Where a macro without parameters gets its value. */
  enum Origin {
    CONDITIONAL,
    COMMAND_LINE,
    /** A default under {@code #ifndef}, which the second configuration overrides. */
    DEFAULT
  }
}
