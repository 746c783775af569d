package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reads an assignment, and turns whole arrays and sections in it into loops: {@code a(:, j) =
 * b(2:n)} becomes {@code do i = 1, size(a, 1); a(i, j) = b(i + 1)}.
 */
final class Scalarizer {
  private static final Map<String, Integer> REDUCTION_OPERANDS =
      Map.of("sum", 1, "product", 1, "dot_product", 2);

  private final NestScope nestScope;
  private final Origin origin;
  private final List<Node> nodes = new ArrayList<>();
  private final List<Variable> temporaries = new ArrayList<>();

  private final Elements elements;

  Scalarizer(Action.Assignment assignment, NestScope nestScope) {
    this.nestScope = nestScope;
    elements = new Elements(nestScope);
    this.origin = nestScope.position().origin();
    Term value = withoutReductions(assignment.value());
    Optional<Designator> array = elements.array(assignment.target());
    if (array.isEmpty()) {
      nodes.add(elements.assign(assignment.target(), value));
    } else {
      assignElements(array.get(), assignment.target(), value);
    }
  }

  List<Node> nodes() {
    return nodes;
  }

  /** The scalars that the nodes need, besides the counters of their loops. */
  List<Variable> temporaries() {
    return temporaries;
  }

  private void assignElements(Designator array, Term target, Term value) {
    if (array.last().has(Attribute.ALLOCATABLE)
        && array.parts().getLast().subscripts().isEmpty()
        && elements.arrays(value).findAny().isPresent()) {
      throw nestScope.refuse(MissedReason.REALLOCATION, target.spelled());
    }
    SectionLoops loops = elements.loopsOver(target);
    Node.Assign element = elements.assign(elements.of(target, loops), elements.of(value, loops));
    Expr.Access written = element.written();
    Node loop =
        loops.around(
            new Node.Assign(
                written,
                Optional.empty(),
                readEarly(element.value(), written, loops, new HashMap<>()),
                origin),
            origin);
    // Fortran reads the whole right side before it stores, while the loop stores as it goes.
    if (Uses.accesses(List.of(loop))
        .anyMatch(read -> elements.maySeeStore(read, written, loops::isMentionedBy))) {
      throw nestScope.refuse(MissedReason.OVERLAPPING_SECTIONS, target.spelled());
    }
    nodes.add(loop);
  }

  /** Loads each single element that the loops may overwrite, such as a pivot, before the loops. */
  private Expr readEarly(
      Expr value, Expr.Access written, SectionLoops loops, Map<Expr, Expr> loaded) {
    // The reads inside a called function cannot be replaced, so the whole call must be hoisted.
    Stream<Expr.Access> reads =
        switch (value) {
          case Expr.Access access -> Stream.of(access);
          case Expr.Macro call -> Uses.hidden(call);
          default -> Stream.empty();
        };
    Optional<Expr.Access> endangered =
        reads.filter(read -> elements.maySeeStore(read, written, loops::isMentionedBy)).findFirst();
    if (endangered.isPresent() && !loops.isMentionedBy(value)) {
      String stem = endangered.get().variable().name() + "_old";
      return loaded.computeIfAbsent(value, _ -> temporary(stem, value.type(), value));
    }
    return endangered.isPresent() && value instanceof Expr.Macro
        ? value
        : value.map(part -> readEarly(part, written, loops, loaded));
  }

  private Term withoutReductions(Term term) {
    Term inner = elements.mapOperands(term, this::withoutReductions);
    if (inner instanceof Term.Applied(Term.Name(String written), List<Term> arguments)
        && REDUCTION_OPERANDS.getOrDefault(Names.key(written), -1) == arguments.size()
        && nestScope.scope().seesIntrinsic(written)
        && arguments.stream().noneMatch(Term.Keyword.class::isInstance)
        && arguments.stream()
            .allMatch(argument -> elements.arrays(argument).findAny().isPresent())) {
      nestScope.userNames().add(Names.key(written));
      return elements.placeholder(reduction(Names.key(written), arguments, term));
    }
    return inner;
  }

  /** Expands a reduction as gfortran does: first element to last, in the operands' type. */
  private Expr reduction(String function, List<Term> arguments, Term call) {
    Term operand =
        arguments.stream().reduce((left, right) -> new Term.Infix("*", left, right)).orElseThrow();
    SectionLoops loops = elements.loopsOver(elements.arrays(operand).findFirst().orElseThrow());
    Expr element = elements.read(elements.of(operand, loops));
    Type type = element.type();
    boolean conjugates = arguments.size() == 2 && type.kind() == Type.Kind.COMPLEX;
    if (conjugates || type.kind() == Type.Kind.BOOLEAN) {
      throw nestScope.refuse(MissedReason.ARRAY_OPERATION, call.spelled());
    }
    boolean multiplies = function.equals("product");
    Expr total = temporary("total", type, new Expr.IntegerLiteral(multiplies ? 1 : 0, Type.INT));
    Expr next =
        new Expr.Binary(multiplies ? Operator.MULTIPLY : Operator.ADD, total, element, type);
    nodes.add(loops.around(new Node.Assign(total, Optional.empty(), next, origin), origin));
    return total;
  }

  private Expr temporary(String stem, Type type, Expr initial) {
    Variable variable = nestScope.variables().temporary(temporaries.size(), stem, type);
    temporaries.add(variable);
    nodes.add(new Node.Assign(Expr.Access.of(variable), Optional.empty(), initial, origin));
    return Expr.Access.of(variable);
  }
}
