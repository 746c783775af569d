package dev.afina.ir;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Every reason to leave code alone, with its message. The ids, made from the names, are stable. */
public enum MissedReason {
  // Reading and writing C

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
          + " in order"),

  // Reading C++
  NO_LIBCLANG(
      "C++ is read with libclang 17 or later, which is not installed; `afina doctor` names the"
          + " package"),
  SYNTAX_IN_CXX(SYNTAX, "clang could not read this file: %s"),
  PRIVATE_MEMBER(
      "`%s` is not public, and no accessor that only computes an address or a value leads to it"),
  VIRTUAL_CALL("`%s` is virtual, so its code is not known before the program runs"),
  RESIZED("`%s` changes the size of a container, and may move its elements"),
  BIT_VECTOR("`%s` is a vector<bool>, whose elements share their bytes"),
  OBJECT_LIFETIME(
      "an object of `%s` begins or ends here, and its constructor or destructor does more than set"
          + " numbers"),
  MAY_THROW(
      "`%s` may throw or end the program, and whether it will cannot be tested before the loop"),
  EVALUATION_ORDER(
      "the operands of `%s` change what others read, in an order that the compiler chooses"),
  NOT_INSTANTIATED(
      "this template is not instantiated in the file that was read, so its types are unknown"),
  UNTESTABLE_INSTANTIATION(
      "no test here can tell the instantiation that was read from others, since %s"),
  NOT_EDITABLE(
      "`%s` cannot be refactored in C++, where a loop may hold only counted loops, choices,"
          + " assignments of numbers and their declarations"),
  CONSTANT_FUNCTION("this function may run at compile time, which tuned code cannot"),

  // Reading Fortran

  UNBALANCED_CONSTRUCTS(
      "the constructs of this procedure do not match up, or nest more than 100 deep, so its flow is"
          + " unknown"),

  OLD_STANDARD(
      "tuned code needs the block construct of Fortran 2008, which the -std option forbids"),

  UNCOUNTED_LOOP_IN_FORTRAN(
      UNCOUNTED_LOOP, "this loop has no counter, so its iterations are not known when it starts"),

  CONCURRENT_CLAUSES("this do concurrent or forall has a type, a locality clause or a directive"),

  NO_NEXT_LOOP_IN_FORTRAN(NO_NEXT_LOOP, "no loop follows this one directly"),

  LOOP_COUNTER("the counter %s is not a plain integer variable"),

  LOOP_BOUNDS("the bounds of the loop over %s are not two or three integers"),

  CHANGING_BOUND("the loop over %s changes %s, from which its bounds were computed"),

  TOO_LARGE_IN_FORTRAN(TOO_LARGE, "the nest is too large to model"),

  INPUT_OUTPUT("%s is input or output, whose order must not change"),

  PROCEDURE_CALL(
      "a subroutine may read and write anything, so iterations that call one must keep their"
          + " order"),

  EARLY_EXIT_IN_FORTRAN(
      EARLY_EXIT, "%s leaves the loop early, so which iterations run depends on their order"),

  JUMP("%s jumps in a way that no if or cycle could stand for"),

  UNSUPPORTED_STATEMENT("a nest cannot hold %s"),

  UNSUPPORTED_EXPRESSION("%s is not arithmetic or logic on numbers and truth values"),

  UNSUPPORTED_TYPE_IN_FORTRAN(UNSUPPORTED_TYPE, "%s is not a number or a truth value"),

  ARRAY_OPERATION("%s works on many elements at once in a way that the model has no loop for"),

  DOUBTFUL_DECLARATION("what %s means is in doubt: %s"),

  VOLATILE_IN_FORTRAN(
      VOLATILE, "%s is volatile or asynchronous, so every access to it must stay as it is"),

  OVERLAPPING_SECTIONS(
      "the right side may read elements of %s at other positions than it is assigned to"),

  REALLOCATION("assigning to all of the allocatable %s may allocate it anew"),

  BLOCK_DECLARATION("a block in a nest can declare plain scalars, and nothing else"),

  BLOCK_HIDES_NAME("a block declares its own %s, which means something else around it; rename it"),

  ARRAY_OF_POINTERS("%s is written through pointers, of which two may have the same target"),

  IMPURE_CALL_IN_FORTRAN(
      IMPURE_CALL,
      "%s may have side effects: it is not an array, an elemental intrinsic or a function whose"
          + " source is given and shows none"),

  MISMATCHED_CALL("the types in this call of %s are not those in its definition"),

  CALLEE_NOT_COPIED(
      PROCEDURE_CALL, "the statements of %s cannot take the place of its call, since %s"),

  NAME_NOT_SHARED(
      PROCEDURE_CALL, "%s is not visible where the nest stands, or means something else there"),

  PRIVATE_IN_CALLER(
      PROCEDURE_CALL, "a callee uses %s, which the OpenMP directive here does not share"),

  TOO_MANY_OPTIONS(TOO_LARGE, "too many branches here hold statements that cannot be read"),

  ARGUMENT_SHAPE(PROCEDURE_CALL, "%s has another type or shape than the argument %s"),

  ARGUMENT_CHANGES(
      PROCEDURE_CALL, "%s selects or sizes an argument, and changes while that is in use"),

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

  BOUND_TO_DIRECTIVE("the loop belongs to a directive that new code could not honour"),

  PRIVATE_STILL_READ(
      "%s is private to the threads, and the value that it had before may be read afterwards"),

  SHARED_LINE("the nest shares a line with another statement"),

  SHARED_TERMINAL("the label that ends this loop also ends the loop around it"),

  JUMP_INTO_NEST("a statement outside the nest jumps to the label %d"),

  // Writing Fortran

  JUMP_LOSES_LOOP("this statement jumps within or out of a loop that would no longer be around it"),

  NAME_CLASH_IN_FORTRAN_OUTPUT(
      NAME_CLASH, "%s would mean two things in the new code; rename one of them"),

  COUNTER_BECOMES_SHARED(
      "%s would no longer be a do counter, so the threads would share it; name it in a private"
          + " clause first"),

  BARRED_FROM_CLAUSES(
      "%s appears in a statement function, a namelist or a format, so OpenMP cannot give each"
          + " thread a copy of it; rename it there"),

  NEEDS_BLOCK(
      "the new code needs the block construct of Fortran 2008, which the -std option forbids"),

  DIRECTIVE_NO_LONGER_FITS("the %s clause of this loop's directive would no longer hold"),

  // Reading bytecode

  NOT_COUNTED("a loop here does not count an int up or down to a limit"),

  LEAVES_LOOP("a jump leaves a loop, or skips a part of it"),

  SHARED_FIELD("it assigns the field %s, which it reaches through two objects"),

  SWAPS_ARRAYS("%s holds different arrays in turn"),

  CHANGES_TYPE("a variable holds values of different types in turn"),

  ARRAY_OF_OBJECTS("it uses an array of objects, or one that is null"),

  VOLATILE_FIELD("it uses the volatile field %s"),

  UNKNOWN_CALL("it calls %s, which cannot be inlined"),

  UNKNOWN_CLASS("it uses %s, which cannot be read or has not been initialized"),

  UNKNOWN_INSTRUCTION(
      "it has an effect other than on the numbers in arrays, fields and local variables"),

  UNUSED_VALUE("it computes a value only to drop it"),

  TOO_LARGE_IN_BYTECODE(TOO_LARGE, "it has too many branches, calls or inputs"),

  // The polyhedral model

  EMPTY_NEST("the loop has no effect to reorder"),

  TOO_DEEP_IN_MODEL(TOO_DEEP, "the nest is %d loops deep, and the limit is %d"),

  TOO_LARGE_IN_MODEL(TOO_LARGE, "the nest has more than %d %s"),

  COUNTER_ASSIGNED("the counter %s is also assigned in the nest"),

  COUNTER_ESCAPES("the counter %s is read outside its loop"),

  COUNTER_SHARES_STORAGE("the counter %s may share storage with another variable"),

  COUNTER_DEPENDS_ON_DATA("%s is read after the nest, and its last value depends on the data"),

  IRREGULAR_BOUNDS(
      "the bounds or the step of the loop on %s are not linear in the outer counters and in"
          + " values that the nest leaves alone"),

  IMPOSSIBLE_ASSUMPTION("a bound or a subscript here always wraps around, or leaves its row"),

  // Scheduling

  TOO_COMPLEX("the analysis of this nest did not finish in %d s"),

  SOLVER_FAILED("isl could not analyse this nest (%s)"),

  NO_SCHEDULE("there is no other schedule of this kind"),

  NOTHING_TO_CHANGE("no loop here can be moved, tiled or shared among threads%s"),

  LOCAL_ARRAY(LOCAL_STORAGE, "`%s` is declared in the nest, and is too long to become scalars"),

  NO_LANES(NOTHING_TO_CHANGE, "no loop here has independent iterations to run in vector lanes"),

  // Generating loops

  BREAKS_DEPENDENCE("this order would reverse a dependence on %s, from line %d to line %d"),

  UNBOUNDED_TEMPORARY("this order would need too many copies of %s at once"),

  HIDDEN_IN_MACRO("%s is used in the body of a macro, where it cannot be replaced"),

  NEVER_RUNS("the body of these loops never runs"),

  BOUNDS_OVERFLOW("the new bounds could overflow"),

  UNTESTABLE_OVERLAP(
      "%s may overlap %s, and which elements of %s the nest touches is not known before it runs"),

  NO_LOOP_FOUND("isl found no loop that visits each iteration exactly once"),

  // Refactoring

  BREAKS_DEPENDENCE_IN_REFACTORING(BREAKS_DEPENDENCE, "%s would change the result: %s"),

  NEEDS_GUARD("this is safe only for some values of the bounds"),

  TOO_COMPLEX_IN_REFACTORING(TOO_COMPLEX, "the analysis of this loop did not finish in %d s"),

  SOLVER_FAILED_IN_REFACTORING(SOLVER_FAILED, "isl could not analyse this loop (%s)"),

  NOT_COUNTED_IN_REFACTORING(
      NOT_COUNTED, "the counter %s is not an integer that moves steadily towards its limit"),

  COUNTER_ASSIGNED_IN_REFACTORING(
      COUNTER_ASSIGNED, "the counter %s may be changed inside its loop"),

  COUNTER_ESCAPES_IN_REFACTORING(
      COUNTER_ESCAPES, "the counter %s is also used outside its loop, within the nest"),

  COUNTER_READ_LATER("%s is read after the nest, and its last value cannot be restored"),

  BOUNDS_CHANGE("the bounds or the step of the loop on %s use %s, which the nest may change"),

  BOUNDS_NOT_LINEAR(
      "the bounds of the loop on %s depend on an outer counter, and their extremes cannot be"
          + " worked out"),

  STEP_TOO_LARGE("%d steps of the loop on %s do not fit its counter"),

  HIDDEN_USE("%s is used where no other expression can take its place, as in the body of a macro"),

  HAS_DIRECTIVE("the directive on the loop on %s would no longer mean the same; remove it first"),

  CANNOT_COPY("this cannot be copied, because it holds a label or declares a static variable"),

  JUMPS("this may jump out of the iteration, which copies of it could not do in the same way"),

  SHADOWS("%s is declared here and also elsewhere; rename one of them first"),

  SHARED_DECLARATION("%s is set here for the loop inside, so the two cannot be parted"),

  NO_INNER_LOOP("no loop stands directly inside the loop on %s"),

  NO_SUCH_LOOPS("%s are not the counters of loops that stand directly in one another here"),

  SAME_ORDER("the loops are in that order already"),

  NOTHING_TO_JAM("no loop inside the loop on %s can be shared by its iterations; try unroll"),

  TOO_MANY_FACTORS("there are %d factors, but only %d loops here can be jammed"),

  TOO_MANY_COPIES("that would make %d copies of the body, and the limit is %d"),

  UNKNOWN_COUNT("the number of iterations is not a constant"),

  NO_ITERATION("this loop has no iteration"),

  UNLIKE_LOOPS("the two loops differ in their %s"),

  ONE_STATEMENT("the loop holds only one statement"),

  INSEPARABLE("no statement can be parted from the others: %s"),

  NOTHING_INVARIANT("no computation that runs in every iteration is the same in all of them"),

  NO_INVARIANT_CONDITION(
      "no `if` here has a condition on numbers or truth values that is the same in every iteration,"
          + " and safe to test first"),

  NO_CALL_TO_INLINE("no statement in this loop calls a procedure that can be inlined"),

  NO_WORK_ARRAY("this loop sets no local array that only it reads; fuse it with its readers first"),

  ELEMENTS_OUTLIVE_ITERATION("an element of %s may be read outside the iteration that sets it"),

  NO_REUSED_ELEMENT("no element is used again while no other access may touch it"),

  NARROW_COUNTER_IN_REFACTORING(
      NARROW_COUNTER,
      "OpenMP counts iterations in the type of %s, which may be too narrow; widen it"),

  COUNTER_PER_THREAD("each thread would have its own %s, whose value is used outside its loop"),

  THREADS_NOT_ALLOWED("threads cannot start here: the code is pure, or runs on threads already"),

  FLOATING_POINT_ENVIRONMENT(
      "the program depends on its floating-point modes or flags (%s), and the threads of a plain"
          + " directive would not share them; `afina optimize --parallel` writes code that does"),

  // `afina optimize`

  NO_LOOPS("this file has no loop"),

  ALREADY_OPTIMIZED("this nest is already optimized in this way"),

  SHARED_LINES("this nest shares a line with the one before it, which was rewritten"),

  // Speculation

  NO_CHUNKS("its step is no constant, or its body may change its limit"),

  NO_LINE("no subscript or bound that it reads from memory follows a new line"),

  // Tuning

  COLD("this nest takes %.1f%% of the run time, too little to be worth changing"),

  NEVER_RUN("this nest did not run"),

  NO_TIME_TO_MODEL("the budget left no time to analyse this nest; give a larger --budget"),

  NO_TIME_TO_TRY("the budget left no time to try a version of this nest; give a larger --budget"),

  NEVER_TIMED("no trial came to enough calls of this nest to compare its versions"),

  NO_CANDIDATE("no other version of this nest is known to be legal: %s"),

  CANNOT_PROBE("this file does not build with probes in it, so its nests are left alone: %s"),

  CANDIDATE_NOT_BUILT("a candidate (%s) is dropped, since it does not build: %s"),

  CANDIDATE_FAILED("a candidate (%s) is dropped, since the program %s with it"),

  CANDIDATE_LOSES_A_RUN(
      "a candidate (%s) is dropped, since in run %d the nest takes %.3g s with it and %.3g s"
          + " without"),

  CANDIDATE_WRONG("a candidate (%s) is dropped, since it fails the check: %s"),

  CANDIDATE_UNCHECKED("a candidate (%s) is dropped, since it cannot be checked: %s"),

  INTERNAL_FAULT("a fault in Afina itself kept it from trying a version of this nest: %s");

  /** The first wording of this reason. */
  private final MissedReason first;

  private final String id;
  private final String template;

  MissedReason(String template) {
    this.first = this;
    this.id = name().toLowerCase(Locale.ROOT).replace('_', '-');
    this.template = template;
  }

  /** Another wording of the {@code same} reason, under its id. */
  MissedReason(MissedReason same, String template) {
    this.first = same;
    this.id = same.id;
    this.template = template;
  }

  public Refusal at(Origin origin, Object... details) {
    return new Refusal(new Reason(origin, id, String.format(Locale.ROOT, template, details)));
  }

  public static Optional<MissedReason> withId(String id) {
    return Arrays.stream(values()).filter(reason -> reason.id.equals(id)).findFirst();
  }

  /** One sentence on what the user could do, in any language; empty if there is nothing to add. */
  public Optional<String> advice() {
    return Advice.on(first);
  }
}
