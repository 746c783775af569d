package dev.afina.polyhedral.isl;

import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;

/**
 * Makes the set of a condition. isl's parser takes ten times as long as adding the constraints, so
 * it gets only what is not plainly affine.
 *
 * <p>Each bare pointer here is handed on exactly once, and isl passes a failure along as null.
 */
final class SetBuilder {
  /** isl takes a coefficient as an int, and each is the difference of two numbers. */
  private static final long LARGEST_NUMBER = Integer.MAX_VALUE / 2;

  private final Library library;
  private final List<String> names;
  private final Handle space;

  private SetBuilder(Isl isl, List<String> names) {
    this.library = isl.library;
    this.names = names;
    MemorySegment named = library.pointer("isl_space_params_alloc", isl.context, names.size());
    for (int k = 0; k < names.size(); k++) {
      named = library.pointer("isl_space_set_dim_name", named, Isl.PARAMETER, k, names.get(k));
    }
    space = isl.give("local_space", "isl_local_space_from_space", named);
  }

  static Handle of(Term condition, Isl isl) {
    if (!isPlain(condition)) {
      return isl.give("set", "isl_set_read_from_str", isl.context, SetSyntax.of(condition));
    }
    SetBuilder builder = new SetBuilder(isl, condition.names().distinct().toList());
    return isl.give("set", "isl_set_params", builder.set((Operation) condition));
  }

  private static boolean isPlain(Term condition) {
    return condition instanceof Operation operation
        && switch (operation.kind()) {
          case AND, OR, NOT -> operation.operands().stream().allMatch(SetBuilder::isPlain);
          case EQUAL, AT_MOST, BELOW -> operation.operands().stream().allMatch(SetBuilder::isSmall);
          default -> false;
        };
  }

  private static boolean isSmall(Term term) {
    return term instanceof Affine sum
        && isSmall(sum.constant())
        && sum.coefficients().values().stream().allMatch(SetBuilder::isSmall);
  }

  private static boolean isSmall(long number) {
    return -LARGEST_NUMBER <= number && number <= LARGEST_NUMBER;
  }

  private MemorySegment set(Operation condition) {
    return switch (condition.kind()) {
      case AND -> joined(condition, "isl_set_intersect", "isl_set_universe");
      case OR -> joined(condition, "isl_set_union", "isl_set_empty");
      case NOT -> library.pointer("isl_set_complement", set((Operation) condition.operand(0)));
      case EQUAL -> constrained("isl_constraint_alloc_equality", condition, 0);
      case AT_MOST -> constrained("isl_constraint_alloc_inequality", condition, 0);
      case BELOW -> constrained("isl_constraint_alloc_inequality", condition, 1);
      default -> throw new IllegalArgumentException(condition.toString());
    };
  }

  private MemorySegment joined(Operation condition, String join, String neutral) {
    return condition.operands().stream()
        .map(operand -> set((Operation) operand))
        .reduce((left, right) -> library.pointer(join, left, right))
        .orElseGet(
            () -> library.pointer(neutral, library.pointer("isl_local_space_get_space", space)));
  }

  // right - left - gap = 0, or >= 0
  private MemorySegment constrained(String allocate, Operation comparison, int gap) {
    Affine slack = (Affine) comparison.operand(1).minus(comparison.operand(0)).plus(-gap);
    MemorySegment constraint =
        library.pointer(
            "isl_constraint_set_constant_si",
            library.pointer(allocate, space.copy()),
            (int) slack.constant());
    for (Map.Entry<String, Long> part : slack.coefficients().entrySet()) {
      constraint =
          library.pointer(
              "isl_constraint_set_coefficient_si",
              constraint,
              Isl.PARAMETER,
              names.indexOf(part.getKey()),
              part.getValue().intValue());
    }
    return library.pointer(
        "isl_set_from_basic_set", library.pointer("isl_basic_set_from_constraint", constraint));
  }
}
