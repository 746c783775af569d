package dev.afina.frontend.fortran.model;

import dev.afina.ir.Objection;

/** Why a Fortran loop cannot be read as a nest. */
enum Obstacle implements Objection {
  UNBALANCED_CONSTRUCTS(
      "the constructs of this procedure do not match up, or nest more than 100 deep, so its flow is"
          + " unknown"),
  OLD_STANDARD(
      "tuned code needs the block construct of Fortran 2008, which the -std option forbids"),
  UNCOUNTED_LOOP("this loop has no counter, so its iterations are not known when it starts"),
  DO_CONCURRENT("do concurrent is left to the compiler; a plain do loop can be tuned"),
  CONCURRENT_CLAUSES("this do concurrent has a type, a locality clause or a directive"),
  NO_NEXT_LOOP("no loop follows this one directly"),
  LOOP_COUNTER("the counter %s is not a plain integer variable"),
  LOOP_BOUNDS("the bounds of the loop over %s are not two or three integers"),
  CHANGING_BOUND("the loop over %s changes %s, from which its bounds were computed"),
  TOO_LARGE("the nest is too large to model"),
  INPUT_OUTPUT("%s is input or output, whose order must not change"),
  PROCEDURE_CALL(
      "a subroutine may read and write anything, so iterations that call one must keep their"
          + " order"),
  EARLY_EXIT("%s leaves the loop early, so which iterations run depends on their order"),
  JUMP("%s jumps in a way that no if or cycle could stand for"),
  UNSUPPORTED_STATEMENT("a nest can hold assignments, if, do and block, but not %s"),
  UNSUPPORTED_EXPRESSION("%s is not arithmetic or logic on numbers and truth values"),
  UNSUPPORTED_TYPE("%s is not a number or a truth value"),
  ARRAY_OPERATION("%s works on many elements at once in a way that the model has no loop for"),
  DOUBTFUL_DECLARATION("what %s means is in doubt: %s"),
  VOLATILE("%s is volatile or asynchronous, so every access to it must stay as it is"),
  OVERLAPPING_SECTIONS(
      "the right side may read elements of %s at other positions than it is assigned to"),
  REALLOCATION("assigning to all of the allocatable %s may allocate it anew"),
  BLOCK_DECLARATION("a block in a nest can declare plain scalars, and nothing else"),
  BLOCK_HIDES_NAME("a block declares its own %s, which means something else around it; rename it"),
  ARRAY_OF_POINTERS("%s is written through pointers, of which two may have the same target"),
  IMPURE_CALL(
      "%s may have side effects: it is not an array, an elemental intrinsic or a function whose"
          + " source is given and shows none"),
  MISMATCHED_CALL("the types in this call of %s are not those in its definition"),
  HIDDEN_INQUIRY("the bounds of %s need the intrinsic %s, which the program gives another meaning"),
  FUNCTION_ARGUMENTS("%s takes an array, a pointer or an argument that may be absent"),
  FUNCTION_READS("the function %s reads %s, which the nest may change"),
  ARGUMENT_NOT_FOLLOWED(
      "the statement function %s ignores an argument that changes, or also reads an argument's"
          + " array by itself"),
  HIDDEN_NAME("the statement function %s uses %s, which means something else here"),
  SHADOWED_INTRINSIC(
      "the nest has its own %s, which hides an intrinsic that tuned code needs; rename it"),
  PREPROCESSOR_LINE("the nest holds a preprocessor line, so another build may compile other code"),
  MACRO(
      "this statement comes from a macro or an included file, and cannot be written back as it is"),
  VARIES_BY_BUILD(
      "%s differs from build to build (see %s), in a way that no test at the nest could see"),
  PAST_THE_MARGIN(
      "this line goes on past column %d, where the compiler stops; if your build reads further,"
          + " put its -ffixed-line-length option in FFLAGS"),
  DIRECTIVE_INSIDE("the nest holds a directive, or a line that only some builds compile"),
  BOUND_TO_DIRECTIVE("the loop belongs to a directive other than a plain parallel do"),
  PRIVATE_STILL_READ(
      "%s is private to the threads, and the value that it had before may be read afterwards"),
  SHARED_LINE("the nest shares a line with another statement"),
  SHARED_TERMINAL("the label that ends this loop also ends the loop around it"),
  JUMP_INTO_NEST("a statement outside the nest jumps to the label %d");

  private final String template;

  Obstacle(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }
}
