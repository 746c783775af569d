package dev.afina.polyhedral.codegen;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Parenthesized;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Shape;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.DependenceAnalysis;
import dev.afina.polyhedral.model.IterationSpace;
import dev.afina.polyhedral.model.Reference;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Schedule.Operand;
import dev.afina.polyhedral.schedule.Schedule.Span;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Build;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the loops that copy operands into buffers, before the code that reads them there. */
final class PackGenerator {
  private static final String PANEL = "panel";

  private final CodeBuilder builder;
  private final CodegenState state;

  PackGenerator(CodeBuilder builder, CodegenState state) {
    this.builder = builder;
    this.state = state;
  }

  List<Node> write(List<Operand> operands, Function<CodegenState, List<Node>> body) {
    List<PackedOperand> added =
        operands.stream()
            .filter(operand -> state.instances().containsKey(operand.statement()))
            .flatMap(operand -> packed(operand).stream())
            .toList();
    List<PackedOperand> all =
        Stream.concat(state.scope().packs().stream(), added.stream()).toList();
    List<Node> readers = body.apply(state.in(state.scope().withPacks(all)));
    List<PackedOperand> used =
        added.stream().filter(packed -> Uses.mentions(readers, packed.buffer())).toList();
    List<Node> nodes = new ArrayList<>();
    used.forEach(packed -> nodes.add(declaration(packed)));
    used.forEach(packed -> nodes.addAll(copy(packed)));
    nodes.addAll(readers);
    return nodes;
  }

  /** Empty unless each instance is proved to have a place in the buffer. */
  private Optional<PackedOperand> packed(Operand operand) {
    Statement statement = operand.statement();
    List<Term> offsets = new ArrayList<>();
    for (Span span : operand.spans()) {
      Term start = state.scope().starts().get(span.axis());
      if (start == null) {
        return Optional.empty();
      }
      offsets.add(span.axis().time(statement).minus(start));
      if (!instances(statement).implies(offsets.getLast().isOffsetIn(span.width()))) {
        return Optional.empty();
      }
    }
    Variable array = operand.reference().variable();
    Shape shape = new Shape(PackedOperand.extents(operand).size(), array.shape().columnMajor(), 0);
    Variable buffer = builder.names().variable(array, "pack", operand.value().type(), shape);
    return Optional.of(new PackedOperand(operand, buffer, offsets, stale(operand)));
  }

  private IntegerSet instances(Statement statement) {
    return state.instancesOf(statement).and(state.context());
  }

  /** The instances whose element an earlier one at this point writes. */
  private IntegerSet stale(Operand operand) {
    Statement reader = operand.statement();
    DependenceAnalysis conflicts = builder.model().conflicts();
    IntegerSet stale = builder.set(Operation.FALSE);
    for (Statement writer : state.statements()) {
      for (Reference write : writer.references()) {
        if (write.write()
            && conflicts.mayShareStorage(write.variable(), operand.reference().variable())) {
          stale =
              stale.or(
                  conflicts
                      .conflictingPairs(writer, write, reader, operand.reference())
                      .and(instances(writer))
                      .projectOut(writer.dimensions()));
        }
      }
    }
    for (String dimension : reader.dimensions()) {
      stale = stale.renamed(List.of(IterationSpace.primed(dimension)), _ -> dimension);
    }
    return stale;
  }

  private static Node declaration(PackedOperand packed) {
    List<Integer> extents = PackedOperand.extents(packed.operand());
    return new Declare(
        packed.buffer(),
        packed.buffer().shape().columnMajor() ? extents.reversed() : extents,
        Optional.empty());
  }

  /** Only what some instance reads is copied, so no element is touched that the original skips. */
  private List<Node> copy(PackedOperand packed) {
    Operand operand = packed.operand();
    Statement statement = operand.statement();
    List<String> names = List.of("first_span", "second_span");
    List<Term> times =
        operand.spans().stream().<Term>map(span -> span.axis().time(statement)).toList();
    IntegerSet points =
        instances(statement).and(Term.equal(names.stream().map(Affine::of).toList(), times));
    if (operand.panel() > 0) {
      Term lane = packed.offsets().getLast().minus(Affine.of(PANEL).times(operand.panel()));
      points = points.and(lane.isOffsetIn(operand.panel()));
    }
    Map<String, Term> counters = counters(operand, points.projectOut(List.of(PANEL)));
    List<Term> offsets =
        IntStream.range(0, names.size())
            .mapToObj(
                k -> packed.offsets().get(k).minus(times.get(k)).plus(Affine.of(names.get(k))))
            .toList();
    List<Term> subscripts = packed.subscripts(offsets, Affine.of(PANEL));
    return new Scan(builder, state.context(), state.inUse())
        .over(
            points.projectOut(statement.dimensions()),
            loops(operand, names),
            values -> {
              Map<String, Term> at = new HashMap<>(counters);
              at.replaceAll((_, value) -> value.substitute(values));
              Access target =
                  new Access(
                      packed.buffer(),
                      subscripts.stream()
                          .map(subscript -> builder.exprs().write(subscript.substitute(values)))
                          .toList());
              Expr value =
                  new StatementInstance(statement, at, Map.of(), builder).write(operand.value());
              return List.of(
                  Build.assign(target, value instanceof Parenthesized(Expr inner) ? inner : value));
            });
  }

  /** The counters that the operand names, proved to follow from its place in the buffer. */
  private Map<String, Term> counters(Operand operand, IntegerSet points) {
    Statement statement = operand.statement();
    List<String> named =
        statement.space().loops().stream()
            .filter(loop -> Uses.mentions(operand.value(), loop.counter()))
            .flatMap(loop -> loop.value().names())
            .filter(statement.dimensions()::contains)
            .distinct()
            .toList();
    return builder.solve(points.projectOut(statement.dimensionsExcept(named)), named);
  }

  /** The copy loops, in the order that reads the fewest rows of the original at once. */
  private static List<Scan.Dimension> loops(Operand operand, List<String> names) {
    List<Scan.Dimension> loops = new ArrayList<>();
    for (int k = 0; k < names.size(); k++) {
      loops.add(new Scan.Dimension(names.get(k), counterOf(operand, k), "pack"));
    }
    if (operand.panel() > 0) {
      loops.add(
          operand.acrossSpans() ? 0 : 1, new Scan.Dimension(PANEL, counterOf(operand, 1), PANEL));
      return loops;
    }
    return operand.acrossSpans()
            && operand.spans().getFirst().width() < operand.spans().getLast().width()
        ? loops.reversed()
        : loops;
  }

  private static Variable counterOf(Operand operand, int span) {
    return operand.spans().get(span).axis().sourceLoop(List.of(operand.statement())).counter();
  }
}
