package dev.afina.ir;

import java.util.Optional;

/** What a user could change, so that a {@link MissedReason} no longer applies. */
final class Advice {
  private Advice() {}

  static Optional<String> on(MissedReason reason) {
    return Optional.ofNullable(
        switch (reason) {
          case UNCOUNTED_LOOP,
              LOOP_START,
              LOOP_STEP,
              LOOP_CONDITION,
              LOOP_MAY_WRAP,
              COUNTER_TYPE,
              LOOP_COUNTER,
              LOOP_BOUNDS,
              NOT_COUNTED ->
              "If the number of iterations is known at the start, count them with one integer.";
          case NARROW_COUNTER -> "Give the counter a wider integer type.";
          case LOOP_CONTROL_ASSIGNED, CHANGING_BOUND, COUNTER_ASSIGNED ->
              "Use other variables in the body than those that control the loop.";
          case INDEX_READ_LATER, COUNTER_ESCAPES, COUNTER_SHARES_STORAGE, COUNTER_DEPENDS_ON_DATA ->
              "Give the loop a local counter that nothing else uses.";
          case EARLY_EXIT, LEAVES_LOOP ->
              "If the exit only reports an error, set a flag and test it after the loop.";
          case LABEL, JUMP, JUMP_INTO_NEST, SWITCH -> "Write the branches with if and else.";
          case SIDE_EFFECT -> "Make the assignment a statement of its own.";
          case IMPURE_CALL, PROCEDURE_CALL, FUNCTION_ARGUMENTS, UNKNOWN_CALL ->
              "Move the call out of the loop, or write the callee's work in its place.";
          case INPUT_OUTPUT -> "Move the input or output to a loop of its own.";
          case ERRNO -> "Check the results of the mathematical calls instead of errno.";
          case HELPER_WRITTEN_OUT, FUNCTION_READS ->
              "Pass the value to the function as an argument.";
          case VOLATILE, VOLATILE_FIELD ->
              "If the value cannot change during the loop, copy it to a plain local first.";
          case LOCAL_STORAGE, BLOCK_DECLARATION ->
              "Declare the variable before the loop, or use scalars in its place.";
          case POINTER_ASSIGNED, POINTER_OPERAND_ASSIGNED ->
              "Use subscripts on a pointer that the loop does not change.";
          case POINTER_OVERWRITTEN -> "Copy the pointer to a local variable before the loop.";
          case UNKNOWN_DECLARATION, DOUBTFUL_DECLARATION ->
              "Make sure that the headers and the modules' sources exist, and that the build's -I"
                  + " flags find them.";
          case PREPROCESSOR, PREPROCESSOR_LINE, REDEFINITION ->
              "Move the preprocessor lines out of the loop, around it if need be.";
          case LOOP_IN_MACRO, MACRO, HIDDEN_IN_MACRO -> "Write the macro's text out in the loop.";
          case EMPTY_MACRO -> "Move the macro out of the loop.";
          case LOOSE_MACRO -> "Put the macro's definition in parentheses.";
          case PRAGMA, DIRECTIVE, DIRECTIVE_INSIDE, BOUND_TO_DIRECTIVE ->
              "If the directive is not needed, remove it and tune again.";
          case OLD_STANDARD, NEEDS_BLOCK -> "Build with -std=f2008 or later.";
          case CONCURRENT_CLAUSES -> "Write it as a plain do loop.";
          case ARRAY_OPERATION -> "Write the array operation as do loops.";
          case REALLOCATION -> "If the shape stays the same, assign to a section, as in a(:) = b.";
          case NAME_CLASH,
              BLOCK_HIDES_NAME,
              HIDDEN_INQUIRY,
              HIDDEN_NAME,
              SHADOWED_INTRINSIC,
              SHADOWS ->
              "Rename the variable.";
          case PAST_THE_MARGIN ->
              "Shorten the line, or give Afina the build's -ffixed-line-length option.";
          case SHARED_LINE, SHARED_LINES -> "Put the loop on lines of its own.";
          case SHARED_TERMINAL -> "End each loop with an end do of its own.";
          case TOO_LARGE, TOO_COMPLEX ->
              "Split the loop into smaller ones, if its parts are independent.";
          case IRREGULAR_BOUNDS -> "Where you can, compute the bounds before the outermost loop.";
          case UNTESTABLE_OVERLAP ->
              "If the arrays never overlap, say so: restrict in C, or no pointer or target in"
                  + " Fortran.";
          case PRIVATE_MEMBER ->
              "Reach the member through an accessor that returns a reference, or move the loop into"
                  + " the class.";
          case VIRTUAL_CALL ->
              "Move the loop into the virtual function, or mark the function final.";
          case RESIZED ->
              "Give the container its size before the loop, and assign to its elements.";
          case BIT_VECTOR -> "Use a vector of int.";
          case OBJECT_LIFETIME -> "Make the object once, before the loop.";
          case MAY_THROW -> "Make the check in a loop of its own, before this one.";
          case NEVER_RUN -> "If this loop matters, tune on a run that reaches it.";
          default -> null;
        });
  }
}
