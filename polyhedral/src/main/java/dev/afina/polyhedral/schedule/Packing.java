package dev.afina.polyhedral.schedule;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Conditional;
import dev.afina.ir.Expr.Literal;
import dev.afina.ir.Expr.Macro;
import dev.afina.ir.Expr.Parenthesized;
import dev.afina.ir.Expr.Unary;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.Reference;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Locality.Movement;
import dev.afina.polyhedral.schedule.Schedule.Operand;
import dev.afina.polyhedral.schedule.Schedule.Span;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Chooses the operands of a kernel that are worth a copy, and the layout of each. */
final class Packing {
  /** So that the buffers of a tile stay in the second cache, and fit on a thread's stack. */
  static final int MOST_BYTES = 512 << 10;

  private final Locality locality;
  private final LoopRoles roles;
  private final PartialSchedule partial;
  private final List<Statement> kernel;

  Packing(List<Statement> kernel, LoopRoles roles, PartialSchedule partial, Locality locality) {
    this.kernel = kernel;
    this.roles = roles;
    this.partial = partial;
    this.locality = locality;
  }

  /** Whether {@code reference} reads a known element of an array, whatever the data. */
  static boolean isCopyable(Statement statement, Reference reference) {
    Access access = reference.occurrence().access();
    Expr plain = Rewrite.plain(access);
    Set<Variable> changed = Uses.changed(statement.body());
    return reference.isExact()
        && reference.variable().rank() > 0
        && reference.variable().home() != Variable.Home.NEST
        && !reference.occurrence().conditional()
        && access.subscripts().stream().noneMatch(index -> Uses.mentionsAny(index, changed))
        && Uses.assignments(statement.body())
            .noneMatch(assign -> Rewrite.plain(assign.target()).equals(plain));
  }

  /**
   * The operands to pack once for each tile: those that the inner loop walks and all blocks share.
   */
  List<Operand> ofTile() {
    return fitting(wantedByTile());
  }

  /** As {@link #ofTile}, without the limit on their size. */
  List<Operand> wantedByTile() {
    Optional<Axis> outer = roles.outer().filter(roles::isInKernel);
    if (outer.isEmpty()) {
      return List.of();
    }
    List<Axis> axes =
        Stream.concat(
                roles.lanes().map(LoopRoles.Lanes::carrier).stream(),
                roles.jammed().stream().map(Span::axis).filter(axis -> !axis.equals(outer.get())))
            .filter(axis -> !axis.equals(roles.inner()))
            .toList();
    List<Span> spans =
        Stream.concat(axes.stream(), Stream.of(roles.inner()))
            .flatMap(axis -> partial.tileOf(axis).stream())
            .toList();
    int panel = roles.lanes().isPresent() ? roles.factor(roles.inner()) : 0;
    return axes.size() == 1 && spans.size() == 2 ? operands(spans, outer.get(), panel) : List.of();
  }

  /**
   * The operands to pack once for each block: those that all lanes share, unless the kernel can
   * read them in place.
   */
  List<Operand> ofBlock() {
    if (roles.lanes().isEmpty() || roles.jammed().size() < 2) {
      return List.of();
    }
    Axis carrier = roles.lanes().get().carrier();
    return partial
        .tileOf(carrier)
        .map(tile -> operands(List.of(roles.jammed().getFirst(), tile), roles.inner(), 0))
        .orElse(List.of())
        .stream()
        .filter(operand ->
            !(operand.value().bare() instanceof Access)
                // gcc would write the lanes' loop once for each stride, and then not vectorize it.
                || operand.reference().variable().shape().strided()
                || locality.movement(operand.statement(), operand.reference(), carrier)
                    == Movement.JUMPS)
        .toList();
  }

  /** The operands that change along each of {@code spans}, and not along {@code sharing}. */
  private List<Operand> operands(List<Span> spans, Axis sharing, int panel) {
    Map<List<Object>, Operand> operands = new LinkedHashMap<>();
    for (Statement statement : kernel) {
      for (Reference reference : statement.references()) {
        Function<Axis, Movement> along = axis -> locality.movement(statement, reference, axis);
        if (isCopyable(statement, reference)
            && along.apply(sharing) == Movement.STAYS
            && spans.stream().noneMatch(span -> along.apply(span.axis()) == Movement.STAYS)) {
          boolean across = along.apply(spans.getFirst().axis()) == Movement.NEXT_ELEMENT;
          values(statement, reference)
              .forEach(value ->
                  operands.putIfAbsent(
                      List.of(statement, Rewrite.plain(value)),
                      new Operand(statement, reference, value, spans, panel, across)));
        }
      }
    }
    return List.copyOf(operands.values());
  }

  /** The largest expressions that change only with {@code reference}, as {@code alpha*a[i][k]}. */
  private Stream<Expr> values(Statement statement, Reference reference) {
    Expr element = Rewrite.plain(reference.occurrence().access());
    return statement.body().stream()
        .filter(Assign.class::isInstance)
        .flatMap(node -> values(((Assign) node).value(), element));
  }

  private Stream<Expr> values(Expr expr, Expr element) {
    if (Rewrite.plain(expr).walk().noneMatch(element::equals)) {
      return Stream.empty();
    }
    if (followsFrom(expr, element)) {
      return Stream.of(expr);
    }
    List<Expr> parts = expr instanceof Macro macro ? macro.arguments() : expr.operands();
    return expr instanceof Conditional
        ? values(parts.getFirst(), element)
        : parts.stream().flatMap(part -> values(part, element));
  }

  /**
   * Whether {@code expr} combines only {@code element} and constants. All must have one type, so
   * that the buffer's type is right in every build.
   */
  private boolean followsFrom(Expr expr, Expr element) {
    if (Rewrite.plain(expr).equals(element)) {
      return true;
    }
    return expr.type().equals(element.type())
        && expr.type().rounds()
        && switch (expr) {
          case Literal _ -> true;
          case Binary _, Unary _, Parenthesized _ ->
              expr.operands().stream().allMatch(operand -> followsFrom(operand, element));
          case Access access -> access.subscripts().isEmpty() && isConstant(access.variable());
          default -> false;
        };
  }

  private boolean isConstant(Variable scalar) {
    Model model = partial.affine().model();
    return scalar.home() != Variable.Home.NEST
        && !model.conflicts().mayWrite(model.nest().nodes(), scalar);
  }

  private static List<Operand> fitting(List<Operand> operands) {
    List<Operand> kept = new ArrayList<>();
    long bytes = 0;
    for (Operand operand : operands) {
      bytes +=
          operand.spans().stream()
              .mapToLong(Span::width)
              .reduce(operand.value().type().bits() / Byte.SIZE, (a, b) -> a * b);
      if (bytes <= MOST_BYTES) {
        kept.add(operand);
      }
    }
    return kept;
  }
}
