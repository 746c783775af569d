package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads terms that hold arrays for one element at a time. */
final class Elements {
  private final NestScope nestScope;

  /** Expressions that are already read, under names that no program can have. */
  private final Map<String, Expr> placeholders = new HashMap<>();

  Elements(NestScope nestScope) {
    this.nestScope = nestScope;
  }

  SectionLoops loopsOver(Term array) {
    return new SectionLoops(new Section(array(array).orElseThrow(), array, nestScope), nestScope);
  }

  /** {@code term}, with each array replaced by its current element in {@code loops}. */
  Term of(Term term, SectionLoops loops) {
    Optional<Designator> array = array(term);
    if (array.isEmpty()) {
      return mapOperands(term, operand -> of(operand, loops));
    }
    if (array.get().rank() != loops.rank()) {
      throw nestScope.refuse(MissedReason.ARRAY_OPERATION, term.spelled());
    }
    Section section = new Section(array.get(), term, nestScope);
    return section.element(loops.subscriptsOf(section).stream().map(this::placeholder).toList());
  }

  Stream<Term> arrays(Term term) {
    if (array(term).isPresent()) {
      return Stream.of(term);
    }
    List<Term> operands = new ArrayList<>();
    var _ =
        mapOperands(
            term,
            operand -> {
              operands.add(operand);
              return operand;
            });
    return operands.stream().flatMap(this::arrays);
  }

  Optional<Designator> array(Term term) {
    boolean isValue = term instanceof Term.Name(String name) && placeholders.containsKey(name);
    return isValue
        ? Optional.empty()
        : Designator.of(term, nestScope.scope()).filter(designator -> designator.rank() > 0);
  }

  /** Applies {@code change} to the operands that {@code term} works on element by element. */
  Term mapOperands(Term term, UnaryOperator<Term> change) {
    return switch (term) {
      case Term.Group(Term inner) -> new Term.Group(change.apply(inner));
      case Term.Prefix(String operator, Term operand) ->
          new Term.Prefix(operator, change.apply(operand));
      case Term.Infix(String operator, Term left, Term right) ->
          new Term.Infix(operator, change.apply(left), change.apply(right));
      case Term.Keyword(String name, Term value) -> new Term.Keyword(name, change.apply(value));
      case Term.Applied(Term.Name function, List<Term> arguments) when takesValues(function) ->
          new Term.Applied(function, arguments.stream().map(change).toList());
      default -> term;
    };
  }

  private boolean takesValues(Term.Name function) {
    String name = Names.key(function.text());
    return nestScope.scope().declared(name).filter(symbol -> symbol.rank() > 0).isEmpty()
        && !name.equals("kind")
        && Intrinsic.named(name).filter(Intrinsic::isInquiry).isEmpty();
  }

  Term placeholder(Expr value) {
    String name = "#" + placeholders.size();
    placeholders.put(name, value);
    return new Term.Name(name);
  }

  Expr read(Term term) {
    return new ExpressionReader(nestScope).knowing(placeholders).read(term);
  }

  Node.Assign assign(Term target, Term value) {
    return new ExpressionReader(nestScope).knowing(placeholders).assignment(target, value);
  }

  /** Whether {@code read} may be an element that another iteration writes. */
  boolean maySeeStore(Expr.Access read, Expr.Access written, Predicate<Expr> mentionsCounter) {
    if (!read.variable().equals(written.variable())) {
      return nestScope.variables().mayOverlap(read.variable(), written.variable());
    }
    List<Expr> reads = read.subscripts();
    List<Expr> writes = written.subscripts();
    boolean sameIteration =
        IntStream.range(0, writes.size())
            .filter(at -> mentionsCounter.test(writes.get(at)))
            .allMatch(at -> reads.get(at).equals(writes.get(at)));
    boolean apart =
        IntStream.range(0, writes.size())
            .filter(at -> !mentionsCounter.test(writes.get(at)))
            .anyMatch(
                at -> Offset.of(reads.get(at)).beyond(Offset.of(writes.get(at))).orElse(0L) != 0);
    return !sameIteration && !apart;
  }

  /** Refuses {@code loops} that differ from reading all operands before any store. */
  void requireIndependent(List<Node> loops, Predicate<Expr> mentionsCounter) {
    for (Expr.Access written :
        Uses.assignments(loops)
            .map(Node.Assign::written)
            .filter(store -> store.variable().rank() > 0)
            .toList()) {
      if (Uses.accesses(loops).anyMatch(read -> maySeeStore(read, written, mentionsCounter))) {
        throw nestScope.refuse(MissedReason.OVERLAPPING_SECTIONS, written.variable().name());
      }
    }
  }
}
