package dev.afina.frontend.c.parse;

import dev.afina.ir.Objection;

/** Why a C loop cannot be read as a nest. */
public enum CObjection implements Objection {
  UNCOUNTED_LOOP("a %s loop has no counter; only counted for loops can be reordered"),
  LOOP_START(
      "the loop must start by setting its counter to an integer, and nothing else, as in `i = 0`"),
  LOOP_STEP("the loop must end each iteration by stepping one counter, as in `i++` or `i += 2`"),
  LOOP_CONDITION(
      "the condition must compare the counter `%s` with an integer limit, as in `i < n`"),
  LOOP_MAY_WRAP("with `!=`, the counter `%s` may pass its limit and wrap around; use `<` or `>`"),
  COUNTER_TYPE("the counter `%s` must be an integer variable"),
  NARROW_COUNTER(
      "the counter `%s` is narrower than int, and may wrap around before the loop ends; make it an"
          + " int"),
  INDEX_READ_LATER("the loop's test steps `%s`, whose last value may be read after the loop"),
  LOOP_CONTROL_ASSIGNED("the loop's body assigns `%s`, so its iterations cannot be counted ahead"),
  EARLY_EXIT("`%s` leaves the loop early, so the order of the iterations decides which ones run"),
  LABEL("a jump to this label would enter the nest in the middle"),
  SWITCH("a switch is not modelled; if and else are"),
  UNSUPPORTED("`%s` is not modelled: only arithmetic on numbers and array elements is"),
  SIDE_EFFECT("`%s` assigns within an expression; make it a statement of its own"),
  IMPURE_CALL("`%s` may do I/O or use memory, so its calls must keep their order"),
  ERRNO("`%s` may set errno, which the program reads, so its calls must keep their order"),
  HELPER_WRITTEN_OUT(
      "`%s` reads a scalar that the nest assigns, so tuned code could not call it; pass the value"
          + " as an argument"),
  VOLATILE("`%s` is volatile, atomic or thread-local, so its accesses must stay as they are"),
  UNSUPPORTED_TYPE(
      "`%s` is not a plain number; pointers, whole structures, bit-fields and vectors are not"
          + " modelled as values"),
  LOCAL_STORAGE(
      "`%s` is declared in the nest, where only plain scalars and fixed pointers are modelled"),
  POINTER_ASSIGNED(
      "the pointer `%s` is assigned in the nest; use subscripts, or give it its only value where it"
          + " is declared"),
  POINTER_OPERAND_ASSIGNED(
      "the pointer `%s` is computed from `%s`, which may change while the pointer is in use"),
  POINTER_OVERWRITTEN(
      "a store to `%s` could overwrite the pointer `%s`; copy the pointer to a local variable"
          + " before the nest"),
  SYNTAX("`%s` could not be parsed"),
  TOO_LARGE("the nest has more than %d statements"),
  TOO_DEEP("this expression is nested more than %d levels deep"),
  UNKNOWN_DECLARATION("the declaration of `%s` is missing or could not be read%s"),
  PREPROCESSOR("`%s` stands in the nest, so another build may run other code here"),
  UNTESTABLE_BUILD(
      "the loop depends on `%s`, and no test at the loop can tell whether another build agrees,"
          + " since a macro is defined or undefined in between"),
  REDEFINITION(
      "`%s` stands in the loop, so the same text may mean something else once it is moved"),
  PRAGMA("`%s` says how this code runs, so the code must stay as it is"),
  NO_NEXT_LOOP("no for loop follows this one directly"),
  NAME_CLASH("`%s` would name two different things here; rename one of them first"),
  TEMPLATE("this file is included more than once, and in %s the loop has other types or macros"),
  LOOP_IN_MACRO("the loop begins or ends inside a macro, so there is no text to replace"),
  EMPTY_MACRO("`%s` expands to nothing in this build, but may do something in another"),
  LOOSE_MACRO(
      "the constant `%s` does not stand as one operand here; put its definition in parentheses"),
  UNTRACED_MACRO("the expansion of `%s` could not be traced back to its text"),
  DIRECTIVE("the loop is bound to `%s`, which a rewritten nest could not honour"),
  PRIVATE_VALUE(
      "`%s` is private to the author's OpenMP loop, so the loop means something else when it runs"
          + " in order");

  private final String template;

  CObjection(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }
}
