package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Reads a {@code where} statement or construct as one nest of loops, with its masks as conditions.
 */
final class WhereReader {
  private final Structure structure;
  private final NestScope nestScope;
  private final UnaryOperator<Term> renamed;
  private final Elements elements;
  private final SectionLoops loops;
  private final int head;

  WhereReader(Structure structure, int head, NestScope nestScope, UnaryOperator<Term> renamed) {
    this.structure = structure;
    this.head = head;
    this.nestScope = nestScope;
    this.renamed = renamed;
    elements = new Elements(nestScope);
    Term mask = renamed.apply(statementAt(head).mask().orElseThrow(() -> unsupported(head)));
    loops =
        elements.loopsOver(
            elements
                .arrays(mask)
                .findFirst()
                .orElseThrow(() -> nestScope.refuse(MissedReason.ARRAY_OPERATION, mask.spelled())));
  }

  Node read() {
    Origin origin = nestScope.position().origin();
    Node nest = loops.around(clause(head, MaskedStatement.end(structure, head)).getFirst(), origin);
    elements.requireIndependent(List.of(nest), loops::isMentionedBy);
    return nest;
  }

  private MaskedStatement statementAt(int position) {
    return MaskedStatement.of(structure.unguarded(position))
        .filter(found -> !found.keyword().equals("forall"))
        .orElseThrow(() -> unsupported(position));
  }

  private Refusal unsupported(int position) {
    return nestScope.refuse(
        MissedReason.UNSUPPORTED_STATEMENT, structure.statement(position).text());
  }

  /** The clause that starts at {@code position}, with those that follow it up to {@code end}. */
  private List<Node> clause(int position, int end) {
    Origin origin = nestScope.position().moveTo(structure.statement(position)).origin();
    MaskedStatement statement = statementAt(position);
    Optional<Expr> mask =
        statement.mask().map(term -> elements.read(elements.of(renamed.apply(term), loops)));
    List<Node> body =
        new ArrayList<>(statement.assignment().map(this::assignment).stream().toList());
    int at = position + 1;
    for (; at < end && !isElsewhere(at); at = MaskedStatement.end(structure, at) + 1) {
      nestScope.position().moveTo(structure.statement(at));
      body.addAll(
          structure.syntax(at) instanceof Action.Assignment assignment
              ? List.of(assignment(assignment))
              : clause(at, MaskedStatement.end(structure, at)));
    }
    List<Node> others = at < end ? clause(at, end) : List.of();
    return mask.isEmpty() ? body : List.of(new Node.If(mask.get(), body, others, origin));
  }

  private boolean isElsewhere(int position) {
    return structure.syntax(position) instanceof Action.Other other
        && other.keyword().equals("elsewhere");
  }

  private Node assignment(Action.Assignment assignment) {
    Term target = renamed.apply(assignment.target());
    if (elements.array(target).isEmpty()) {
      throw nestScope.refuse(MissedReason.ARRAY_OPERATION, target.spelled());
    }
    return elements.assign(
        elements.of(target, loops), elements.of(renamed.apply(assignment.value()), loops));
  }
}
