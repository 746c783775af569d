package dev.afina.polyhedral.codegen;

import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Operator;
import dev.afina.ir.Shape;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.model.Storage;
import dev.afina.polyhedral.schedule.BufferLimits;
import dev.afina.polyhedral.schedule.Schedule;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Range;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Temporary;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Lays out the buffers that hold the copies of expanded temporaries. */
final class ExpansionBuffers {
  private static final String COPY = "copy";

  private final CodeBuilder builder;
  private final Model model;
  private final Set<Expr> requirements = new LinkedHashSet<>();

  private record Extent(String dimension, Term subscript, Term length) {
    long knownLength() {
      return ((Affine) length).constant();
    }
  }

  ExpansionBuffers(CodeBuilder builder) {
    this.builder = builder;
    model = builder.model();
  }

  /** What the guard must test, for the buffers so far to be large enough. */
  List<Expr> requirements() {
    return List.copyOf(requirements);
  }

  /**
   * Room for all the copies of {@code temporary} that {@code schedule} uses at {@code state}. Empty
   * if one scalar is enough.
   */
  Optional<Location> buffer(
      Temporary temporary, Schedule schedule, CodegenState state, List<Node> declarations) {
    CodegenState users = state.only(model.users(temporary.variable()));
    Statement dominant = Model.deepest(users.statements()).getLast();
    Predicate<Extent> isInnermost =
        extent ->
            schedule
                .innermost(dominant)
                .filter(axis -> axis.value(dominant).coefficient(extent.dimension) != 0)
                .isPresent();
    List<Extent> copies =
        dominant.dimensions().subList(0, temporary.depth()).stream()
            .map(dimension -> extent(temporary, dimension, users))
            .filter(extent -> extent.knownLength() > 1)
            .toList();
    if (product(copies) > BufferLimits.capacity(temporary, model)) {
      throw MissedReason.UNBOUNDED_TEMPORARY.at(builder.origin(), temporary.original().name());
    }
    List<Extent> slowestFirst =
        Stream.concat(copies.stream(), elements(temporary).stream())
            .sorted(Comparator.comparing(isInnermost::test))
            .toList();
    if (slowestFirst.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        temporary.variable().rank() == 0
            ? shaped(temporary, slowestFirst, declarations)
            : flat(temporary, slowestFirst, declarations));
  }

  private static double product(List<Extent> extents) {
    return extents.stream().mapToDouble(Extent::knownLength).reduce(1, (a, b) -> a * b);
  }

  private Location shaped(Temporary temporary, List<Extent> slowestFirst, List<Node> declarations) {
    List<Extent> ordered = isColumnMajor() ? slowestFirst.reversed() : slowestFirst;
    Variable buffer =
        declare(temporary, ordered.stream().map(Extent::knownLength).toList(), declarations);
    return new Location(buffer, ordered.stream().map(Extent::subscript).toList());
  }

  /** A flat buffer of a fixed size, whose row lengths are computed at run time. */
  private Location flat(Temporary temporary, List<Extent> extents, List<Node> declarations) {
    List<Term> lengths = extents.stream().map(Extent::length).toList();
    long size = BufferLimits.capacity(temporary, model);
    if (lengths.stream().allMatch(length -> length instanceof Affine known && known.isConstant())
        && product(extents) <= size) {
      size = (long) product(extents);
    } else {
      Expr needed =
          ProfitabilityCheck.product(lengths.stream().map(builder.exprs()::write).toList())
              .orElseThrow();
      requirements.add(IntegerExprs.test(Operator.LESS_EQUAL, needed, ExprBuilder.number(size)));
    }
    return new Location(
        declare(temporary, List.of(size), declarations),
        extents.stream().map(Extent::subscript).toList(),
        lengths);
  }

  private Variable declare(Temporary temporary, List<Long> extents, List<Node> declarations) {
    Variable own = temporary.original();
    Variable buffer =
        builder
            .names()
            .variable(own, "tile", own.type(), new Shape(extents.size(), isColumnMajor(), 0));
    declarations.add(
        new Declare(buffer, extents.stream().map(Math::toIntExact).toList(), Optional.empty()));
    return buffer;
  }

  private boolean isColumnMajor() {
    return model.storages().keySet().stream().anyMatch(variable -> variable.shape().columnMajor());
  }

  /** The box around all that any iteration touches of a work array. */
  private List<Extent> elements(Temporary temporary) {
    Storage storage = model.storage(temporary.variable());
    List<Extent> extents = new ArrayList<>();
    for (int k = temporary.depth(); k < storage.dimensions(); k++) {
      String index = Location.index(k);
      Range range = builder.range(storage.values(k, index), index, model.context());
      Term length = range.high().minus(range.low()).plus(1);
      extents.add(new Extent(index, Affine.of(index).minus(range.low()), length));
    }
    return extents;
  }

  private Extent extent(Temporary temporary, String dimension, CodegenState users) {
    Term copy = Affine.of(COPY);
    IntegerSet copies = users.image(_ -> copy.equalTo(Affine.of(dimension))).and(users.context());
    Term low = builder.range(copies, COPY, users.context()).low();
    List<Extent> options = new ArrayList<>();
    for (Term start :
        Stream.concat(low.parts(Operation.Kind.MAX).stream(), Stream.of(low)).distinct().toList()) {
      copies
          .and(Affine.of("offset").equalTo(copy.minus(start)))
          .maximum("offset")
          .ifPresent(last ->
              options.add(
                  new Extent(dimension, Affine.of(dimension).minus(start), Affine.of(last + 1))));
    }
    return options.stream()
        .min(Comparator.comparingLong(Extent::knownLength))
        .orElseThrow(() ->
            MissedReason.UNBOUNDED_TEMPORARY.at(builder.origin(), temporary.original().name()));
  }
}
