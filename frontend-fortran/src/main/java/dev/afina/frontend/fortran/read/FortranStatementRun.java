package dev.afina.frontend.fortran.read;

import dev.afina.frontend.SampledLines;
import dev.afina.frontend.Site;
import dev.afina.frontend.StatementRun;
import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The statements of a procedure's body, a loop's or a branch's, each as its first and last step.
 */
record FortranStatementRun(UnitSites unit, List<DoLoop> statements) implements StatementRun {
  static List<StatementRun> allOf(UnitSites unit) {
    Structure structure = unit.flow().structure();
    return IntStream.range(0, structure.size())
        .filter(at ->
            at == 0
                || structure.syntax(at) instanceof Action.Do
                || structure.syntax(at) instanceof Action.Open
                || structure.syntax(at) instanceof Action.Branch)
        .mapToObj(head -> new FortranStatementRun(unit, statementsOf(head, structure)))
        .filter(run ->
            run.statements().stream().anyMatch(statement -> run.kindOf(statement) != Kind.OTHER))
        .<StatementRun>map(run -> run)
        .toList();
  }

  private static List<DoLoop> statementsOf(int head, Structure structure) {
    List<DoLoop> statements = new ArrayList<>();
    int end = head == 0 ? structure.size() : structure.nextBranch(head);
    for (int at = head + 1; at < end; at = MaskedStatement.end(structure, at) + 1) {
      if (structure.syntax(at) instanceof Action action && !(action instanceof Action.Directive)) {
        statements.add(new DoLoop(at, MaskedStatement.end(structure, at), List.of()));
      }
    }
    return statements;
  }

  private Kind kindOf(DoLoop statement) {
    Step step = unit.flow().structure().step(statement.start());
    return switch (step.syntax()) {
      case Action.Do _ -> Kind.LOOP;
      case Action.Assignment(Term target, _)
          when Designator.of(target, step.scope()).filter(array -> array.rank() > 0).isPresent() ->
          Kind.LOOP;
      case Action.Other other when other.keyword().equals("call") -> Kind.CALL;
      case Action.Open _
          when IntStream.range(statement.start(), statement.end())
              .anyMatch(at -> unit.flow().structure().syntax(at) instanceof Action.Do) ->
          Kind.BRANCH;
      case Syntax other -> MaskedStatement.of(other).isPresent() ? Kind.LOOP : Kind.OTHER;
    };
  }

  @Override
  public List<Member> members() {
    return statements.stream()
        .map(each ->
            new Member(
                kindOf(each),
                unit.sourceLines().origin(unit.flow().structure().statement(each.start())),
                unit.lastLine(each)))
        .toList();
  }

  @Override
  public Site.Read read(int first, int end, SampledLines samples) {
    return unit.region(statements.subList(first, end), samples);
  }
}
