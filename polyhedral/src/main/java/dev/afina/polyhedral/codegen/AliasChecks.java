package dev.afina.polyhedral.codegen;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Expr.Disjoint;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Overlap;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.Reference;
import dev.afina.polyhedral.model.Storage;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Build;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Spelling;
import dev.afina.transform.Uses;
import dev.afina.transform.VariableNaming;
import dev.afina.transform.bounds.AddressRanges;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The run-time checks that the arrays which the model assumes to be disjoint really are. */
public final class AliasChecks {
  private static final String INDEX = "index";
  private static final List<String> ROWS = List.of("row", "other_row");

  private final CodeBuilder builder;
  private final Model model;
  private Optional<AddressRanges> inspected = Optional.empty();

  AliasChecks(CodeBuilder builder) {
    this.builder = builder;
    model = builder.model();
  }

  /** With the tests of some overlaps that the model no longer lists. */
  AliasChecks inspecting(AddressRanges ranges) {
    inspected = Optional.of(ranges);
    return this;
  }

  /**
   * Makes sure that the tests can be written.
   *
   * @throws dev.afina.ir.Refusal if not
   */
  public static void check(Model model) {
    for (Overlap overlap : overlaps(model)) {
      for (Variable variable : List.of(overlap.first(), overlap.second())) {
        Storage storage = model.storages().get(variable);
        if (storage != null && !isLocatable(storage, model)) {
          String other =
              overlap.first().equals(overlap.second()) ? "itself" : Spelling.of(overlap.second());
          throw MissedReason.UNTESTABLE_OVERLAP.at(
              model.nest().origin(), Spelling.of(overlap.first()), other, Spelling.of(variable));
        }
      }
    }
  }

  /** The overlaps for which {@link #check} would refuse {@code model}. */
  public static Set<Overlap> untestable(Model model) {
    return overlaps(model).stream()
        .filter(overlap ->
            Stream.of(overlap.first(), overlap.second())
                .map(model.storages()::get)
                .anyMatch(storage -> storage != null && !isLocatable(storage, model)))
        .collect(Collectors.toSet());
  }

  /**
   * The overlaps with a written side. The rows of an array of pointers may also overlap each other.
   */
  private static List<Overlap> overlaps(Model model) {
    Set<Variable> written = Uses.changed(model.nest().nodes());
    Predicate<Variable> touched =
        variable -> variable.rank() == 0 || model.storages().containsKey(variable);
    return Stream.concat(
            model.nest().overlaps().stream().filter(Overlap::testable),
            written.stream()
                .filter(variable -> variable.shape().mayOverlapItself())
                .map(variable -> new Overlap(variable, variable, true)))
        .filter(overlap -> written.contains(overlap.first()) || written.contains(overlap.second()))
        .filter(overlap -> touched.test(overlap.first()) && touched.test(overlap.second()))
        .toList();
  }

  /** A test may follow only the pointers that the original is sure to follow. */
  private static boolean isLocatable(Storage storage, Model model) {
    Variable variable = storage.variable();
    if (!storage.isExact() || variable.shape().pointerLevels() > 1) {
      return false;
    }
    List<Reference> executed =
        storage.references().stream()
            .filter(reference -> !reference.occurrence().conditional())
            .toList();
    if (hasRows(variable)) {
      return !executed.isEmpty()
          && storage.strides().getFirst().size() == 1
          && storage
              .values(0, INDEX)
              .and(model.context())
              .isSubsetOf(new Storage(variable, storage.strides(), executed).values(0, INDEX))
          && (variable.home() != Variable.Home.REACHED || isAlwaysReached(executed, model));
    }
    return variable.home() != Variable.Home.REACHED || isAlwaysReached(executed, model);
  }

  private static boolean isAlwaysReached(List<Reference> executed, Model model) {
    return executed.stream()
        .map(reference -> reference.space().domain().projectOut(reference.space().dimensions()))
        .reduce(IntegerSet::or)
        .filter(model.context()::isSubsetOf)
        .isPresent();
  }

  private static boolean hasRows(Variable variable) {
    return variable.shape().pointerLevels() > 0;
  }

  /** Whether one comparison, which is always safe to make, settles {@code overlap}. */
  private boolean isPlain(Overlap overlap) {
    return !hasRows(overlap.first())
        && !hasRows(overlap.second())
        && model.context().isSubsetOf(bothTouched(overlap));
  }

  /** An array that is not touched has no first element whose address could be taken. */
  private IntegerSet bothTouched(Overlap overlap) {
    return Stream.of(overlap.first(), overlap.second())
        .filter(variable -> variable.rank() > 0)
        .map(variable -> model.storage(variable).values(0, INDEX).projectOut(List.of(INDEX)))
        .reduce(builder.set(Operation.TRUE), IntegerSet::and);
  }

  /** The tests that are plain comparisons. */
  List<Expr> conditions() {
    return overlaps(model).stream()
        .filter(this::isPlain)
        .flatMap(overlap -> tests(overlap, Map.of()))
        .distinct()
        .toList();
  }

  private Stream<Expr> tests(Overlap overlap, Map<String, Term> rows) {
    boolean needsRanges = !overlap.first().equals(overlap.second()) || hasRows(overlap.first());
    return Stream.concat(
        Stream.of(overlap.first(), overlap.second())
            .distinct()
            .filter(variable -> variable.shape().computed())
            .flatMap(this::ascents),
        needsRanges ? Stream.of(disjoint(overlap, rows)) : Stream.empty());
  }

  /**
   * That a step along each dimension leads past all that the faster ones reach. It holds everywhere
   * if it does at one corner.
   */
  private Stream<Expr> ascents(Variable array) {
    Access first = corner(array, Optional.empty(), IntegerSet::least);
    Access last = corner(array, Optional.empty(), IntegerSet::greatest);
    return IntStream.range(0, array.rank())
        .mapToObj(dimension -> {
          List<Expr> end = new ArrayList<>(first.subscripts());
          IntStream.range(0, array.rank())
              .filter(at -> array.shape().columnMajor() ? at < dimension : at > dimension)
              .forEach(at -> end.set(at, last.subscripts().get(at)));
          List<Expr> next = new ArrayList<>(first.subscripts());
          next.set(dimension, IntegerExprs.plus(next.get(dimension), 1));
          // The second range ends where the first begins, so it can only come after it.
          return new Disjoint(first, new Access(array, end), new Access(array, next), first);
        });
  }

  /** The other tests, such as those of rows against rows. They run {@code onOverlap} on failure. */
  List<Node> scans(Node onOverlap) {
    List<Node> scans = new ArrayList<>();
    for (Overlap overlap : overlaps(model)) {
      List<Variable> sides = List.of(overlap.first(), overlap.second());
      List<Scan.Dimension> dimensions = new ArrayList<>();
      IntegerSet rows =
          builder.set(
              overlap.first().equals(overlap.second()) && hasRows(overlap.first())
                  ? Affine.of(ROWS.get(0)).below(Affine.of(ROWS.get(1)))
                  : Operation.TRUE);
      for (int side = 0; side < sides.size(); side++) {
        if (hasRows(sides.get(side))) {
          dimensions.add(new Scan.Dimension(ROWS.get(side), sides.get(side), "row"));
          rows = rows.and(model.storage(sides.get(side)).values(0, ROWS.get(side)));
        }
      }
      if (!isPlain(overlap)) {
        Function<Map<String, Term>, List<Node>> check =
            at ->
                Build.when(
                    Rewrite.not(tests(overlap, at).reduce(IntegerExprs::and).orElseThrow()),
                    List.of(onOverlap));
        scans.addAll(builder.scan().over(rows.and(bothTouched(overlap)), dimensions, check));
      }
    }
    inspected
        .map(ranges -> ranges.tests(onOverlap))
        .map(tests ->
            new VariableNaming(builder.names())
                .keeping(Uses.changed(List.of(onOverlap)))
                .apply(tests))
        .ifPresent(scans::addAll);
    return scans;
  }

  private Expr disjoint(Overlap overlap, Map<String, Term> rows) {
    Optional<Term> row = Optional.ofNullable(rows.get(ROWS.get(0)));
    Optional<Term> otherRow = Optional.ofNullable(rows.get(ROWS.get(1)));
    return new Disjoint(
        corner(overlap.first(), row, IntegerSet::least),
        corner(overlap.first(), row, IntegerSet::greatest),
        corner(overlap.second(), otherRow, IntegerSet::least),
        corner(overlap.second(), otherRow, IntegerSet::greatest));
  }

  /** The first or the last element of a box around all that the nest touches. */
  private Access corner(
      Variable variable, Optional<Term> row, BiFunction<IntegerSet, String, Term> end) {
    if (variable.rank() == 0) {
      return Access.of(variable);
    }
    Storage storage = model.storage(variable);
    List<Expr> subscripts = new ArrayList<>();
    int dimension = 0;
    for (List<Expr> strides : storage.strides()) {
      List<Expr> summands = new ArrayList<>();
      for (Expr stride : strides) {
        Term index =
            dimension == 0 && row.isPresent()
                ? row.get()
                : end.apply(storage.values(dimension, INDEX).and(model.context()), INDEX);
        if (!index.equals(Affine.ZERO)) {
          summands.add(scaled(builder.exprs().write(index), stride));
        }
        dimension++;
      }
      subscripts.add(
          summands.stream()
              .reduce((a, b) -> IntegerExprs.arithmetic(Operator.ADD, a, b))
              .orElse(ExprBuilder.number(0)));
    }
    return new Access(variable, subscripts);
  }

  /** In 64 bits, since the corner of the box may lie past the last element that is touched. */
  private static Expr scaled(Expr index, Expr stride) {
    if (stride.equals(ExprBuilder.number(1))) {
      return index;
    }
    Expr wide = widened(stride);
    return index.equals(ExprBuilder.number(1))
        ? wide
        : IntegerExprs.arithmetic(Operator.MULTIPLY, index, wide);
  }

  /** Widens each factor, since the original may multiply them in a wider type than theirs. */
  private static Expr widened(Expr stride) {
    if (stride instanceof Expr.Binary(Operator operator, Expr left, Expr right, _)
        && operator == Operator.MULTIPLY) {
      return IntegerExprs.arithmetic(operator, widened(left), widened(right));
    }
    return stride.type().sameValuesAs(Type.LONG) ? stride : new Cast(stride, Type.LONG);
  }
}
