package dev.afina.transform.bounds;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.Expr.Disjoint;
import dev.afina.ir.Node;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Overlap;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.FreshVariables;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Slice;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tests that arrays do not overlap where their subscripts come from other arrays, as on an
 * unstructured mesh. An inspector runs through the subscripts first, and notes their extremes.
 */
public final class AddressRanges {

  private static final int FIRST_ID = -7_000_000;

  private record Range(Variable least, Variable greatest) {}

  private final List<Node> nodes;
  private final Set<Variable> changing;
  private final FreshVariables fresh = new FreshVariables(FIRST_ID);

  /** Dimensions with the same subscripts share a range. */
  private final Map<Set<Expr>, Range> ranges = new LinkedHashMap<>();

  private final Map<Variable, List<Range>> byArray = new HashMap<>();
  private final List<Overlap> tested = new ArrayList<>();

  /**
   * For those of the {@code overlaps} whose subscripts in {@code nodes} depend on no memory that is
   * {@code changing}.
   */
  public AddressRanges(List<Node> nodes, Collection<Overlap> overlaps, Set<Variable> changing) {
    this.nodes = nodes;
    this.changing = changing;
    Map<Variable, Boolean> known = new HashMap<>();
    for (Overlap overlap : overlaps) {
      if (overlap.testable()
          && sidesOf(overlap).allMatch(side -> known.computeIfAbsent(side, this::canInspect))) {
        tested.add(overlap);
      }
    }
  }

  /** Those that {@link #tests} rules out. */
  public List<Overlap> tested() {
    return Collections.unmodifiableList(tested);
  }

  /** Code that runs {@code onOverlap} if one of the pairs may overlap. */
  public List<Node> tests(Node onOverlap) {
    if (tested.isEmpty()) {
      return List.of();
    }
    Set<Variable> arrays =
        tested.stream()
            .flatMap(AddressRanges::sidesOf)
            .collect(Collectors.toCollection(LinkedHashSet::new));
    List<Node> code = new ArrayList<>();
    for (Range range : rangesOf(arrays).toList()) {
      long greatest = range.least().type().bits() == Long.SIZE ? Long.MAX_VALUE : Integer.MAX_VALUE;
      code.add(Build.declare(range.least(), IntegerExprs.number(greatest)));
      code.add(Build.declare(range.greatest(), IntegerExprs.number(-greatest)));
    }
    code.addAll(inspector(arrays).orElseThrow());
    for (Overlap overlap : tested) {
      Expr isTouched =
          rangesOf(sidesOf(overlap).toList())
              .map(range ->
                  IntegerExprs.test(
                      Operator.LESS_EQUAL, Access.of(range.least()), Access.of(range.greatest())))
              .reduce(IntegerExprs::and)
              .orElse(new BooleanLiteral(true));
      Expr areApart =
          new Disjoint(
              corner(overlap.first(), false),
              corner(overlap.first(), true),
              corner(overlap.second(), false),
              corner(overlap.second(), true));
      code.addAll(Build.when(isTouched, Build.when(Rewrite.not(areApart), List.of(onOverlap))));
    }
    return code;
  }

  private static Stream<Variable> sidesOf(Overlap overlap) {
    return Stream.of(overlap.first(), overlap.second());
  }

  private Access corner(Variable array, boolean isLast) {
    return new Access(
        array,
        byArray.getOrDefault(array, List.of()).stream()
            .<Expr>map(range -> Access.of(isLast ? range.greatest() : range.least()))
            .toList());
  }

  private Stream<Range> rangesOf(Collection<Variable> arrays) {
    return arrays.stream()
        .flatMap(array -> byArray.getOrDefault(array, List.of()).stream())
        .distinct();
  }

  private boolean canInspect(Variable array) {
    if (array.rank() == 0) {
      return array.home() == Variable.Home.OUTSIDE;
    }
    if (array.shape().mayOverlapItself()
        || array.shape().strided()
        || array.home() == Variable.Home.NEST) {
      return false;
    }
    byArray.put(
        array,
        IntStream.range(0, array.rank())
            .mapToObj(at ->
                Uses.accesses(nodes)
                    .filter(access -> access.variable().equals(array))
                    .map(access -> access.subscripts().get(at))
                    .collect(Collectors.toSet()))
            // Behind a pointer, even an address may be computed only if the original does so.
            .map(subscripts ->
                array.home() == Variable.Home.REACHED
                    ? newRange(subscripts)
                    : ranges.computeIfAbsent(subscripts, this::newRange))
            .toList());
    return Uses.nodes(nodes)
            .flatMap(node -> node.expressions().stream())
            .allMatch(expr ->
                Uses.conditionalAccesses(expr)
                    .filter(access -> access.variable().equals(array))
                    .allMatch(AddressRanges::isHarmless))
        && inspector(Set.of(array)).isPresent();
  }

  private Range newRange(Set<Expr> subscripts) {
    Type type =
        subscripts.stream()
                .allMatch(each -> each.type().bits() <= Integer.SIZE && !each.type().isUnsigned())
            ? Type.INT
            : Type.LONG;
    return new Range(fresh.scalar("least_index", type), fresh.scalar("greatest_index", type));
  }

  /** Whether its address can be computed where the original does not. */
  private static boolean isHarmless(Access element) {
    return element.variable().home() == Variable.Home.OUTSIDE
        && element.subscripts().stream().allMatch(Flow::cannotFail);
  }

  private Optional<List<Node>> inspector(Set<Variable> arrays) {
    Set<Variable> results =
        rangesOf(arrays)
            .flatMap(range -> Stream.of(range.least(), range.greatest()))
            .collect(Collectors.toSet());
    return Slice.of(noting(arrays, nodes), results, changing, fresh);
  }

  /** {@code body} with each subscript of the {@code arrays} noted before it is used. */
  private List<Node> noting(Set<Variable> arrays, List<Node> body) {
    List<Node> result = new ArrayList<>();
    Set<Node> noted = new HashSet<>();
    for (Node node : body) {
      boolean notesAhead = node instanceof If guard && canNoteAhead(arrays, guard);
      (notesAhead
              ? Uses.accesses(List.of(node))
              : node.expressions().stream().flatMap(Uses::accesses))
          .filter(element -> arrays.contains(element.variable()))
          .flatMap(this::notesOf)
          .filter(noted::add)
          .forEach(result::add);
      result.add(
          switch (node) {
            case Loop loop -> loop.withBody(noting(arrays, loop.body()));
            case If guard when !notesAhead -> guard.mapBranches(branch -> noting(arrays, branch));
            default -> node;
          });
      Set<Variable> changed = Uses.changed(List.of(node));
      noted.removeIf(
          note -> note.expressions().stream().anyMatch(expr -> Uses.mentionsAny(expr, changed)));
    }
    return result;
  }

  /** A branch on what the nest computes cannot be foreseen, so both of its sides count. */
  private boolean canNoteAhead(Set<Variable> arrays, If guard) {
    Set<Variable> changed = Uses.changed(guard.children());
    return Uses.mentionsAny(guard.condition(), changing)
        && Uses.accesses(guard.children())
            .filter(element -> arrays.contains(element.variable()))
            .allMatch(element ->
                isHarmless(element)
                    && element.subscripts().stream()
                        .noneMatch(subscript -> Uses.mentionsAny(subscript, changed)));
  }

  private Stream<Node> notesOf(Access element) {
    List<Range> own = byArray.getOrDefault(element.variable(), List.of());
    return IntStream.range(0, own.size())
        .boxed()
        .flatMap(at ->
            Stream.of(
                note(own.get(at).least(), Operator.MIN, element.subscripts().get(at)),
                note(own.get(at).greatest(), Operator.MAX, element.subscripts().get(at))));
  }

  private static Node note(Variable extreme, Operator operator, Expr subscript) {
    return Build.assign(
        extreme,
        IntegerExprs.combine(
            operator, Access.of(extreme), IntegerExprs.exactly(extreme.type(), subscript)));
  }
}
