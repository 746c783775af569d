package dev.afina.refactor;

import dev.afina.frontend.SampledLines;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.StatementRun;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Refusal;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.ir.Version;
import dev.afina.transform.Build;
import dev.afina.transform.NameGenerator;
import dev.afina.transform.Regions;
import dev.afina.transform.Uses;
import dev.afina.transform.VariableNaming;
import java.util.ArrayList;
import java.util.List;

/** Puts the statements of each procedure that a loop calls in the place of its call. */
public record Inline() implements Refactoring {
  /** No branch is to be left out. */
  private static final SampledLines ALL_RUN = (_, _, _) -> true;

  @Override
  public String name() {
    return "inline";
  }

  @Override
  public String title() {
    return "Inline the calls in this loop";
  }

  /**
   * One edit for each statement in {@code loop} whose calls can be inlined.
   *
   * @throws Refusal if there is none, for the first call that cannot
   */
  public List<Edit> editsOf(SourceUnit unit, Site loop) {
    List<Edit> edits = new ArrayList<>();
    List<Refusal> refusals = new ArrayList<>();
    for (StatementRun run : unit.runs().get()) {
      List<StatementRun.Member> members = run.members();
      for (int at = 0; at < members.size(); at++) {
        StatementRun.Member member = members.get(at);
        if (!isSimpleStatementOf(loop, member)) {
          continue;
        }
        try {
          Site.Read read = run.read(at, at + 1, ALL_RUN);
          read.writer()
              .inlined(versionOf(read.nest()))
              .filter(edit -> edits.stream().noneMatch(edit::overlaps))
              .ifPresent(edits::add);
        } catch (Refusal refusal) {
          if (member.kind() == StatementRun.Kind.CALL) {
            refusals.add(refusal);
          }
        }
      }
    }
    if (edits.isEmpty()) {
      throw refusals.isEmpty()
          ? MissedReason.NO_CALL_TO_INLINE.at(loop.origin())
          : refusals.getFirst();
    }
    return edits;
  }

  /**
   * A construct would lose the layout and the comments of its other statements. In a loop that is
   * read as it is, the functions are in nobody's way.
   */
  private static boolean isSimpleStatementOf(Site loop, StatementRun.Member member) {
    return member.kind() != StatementRun.Kind.LOOP
        && (member.kind() == StatementRun.Kind.CALL
            || (loop instanceof Site.Unread && member.origin().line() == member.lastLine()))
        && (member.origin().line() > loop.origin().line()
            || (member.origin().line() == loop.origin().line()
                && member.origin().column() > loop.origin().column()))
        && member.lastLine() <= loop.lastLine();
  }

  /** The statements of {@code region} as they are, behind its premises. */
  private static Version versionOf(Nest region) {
    for (Declare scratch : Uses.scratchArrays(region.nodes())) {
      throw MissedReason.LOCAL_ARRAY.at(scratch.origin(), scratch.variable().name());
    }
    NameGenerator names = new NameGenerator(region);
    List<Node> body = new VariableNaming(names).apply(Regions.statementsOf(region));
    List<Expr> premises = region.surroundings().premises();
    if (premises.size() <= 1) {
      return new Version(
          List.of(),
          List.of(),
          premises.stream().findFirst().orElse(new BooleanLiteral(true)),
          body);
    }
    // Each premise may be evaluated only once those before it hold.
    Variable stem = Variable.scalar(0, "fits", Type.BOOLEAN, Variable.Home.OUTSIDE);
    Variable fits = names.variable(stem, "", Type.BOOLEAN, Shape.SCALAR);
    List<Node> setup = new ArrayList<>(List.of(Build.declare(fits, premises.getFirst())));
    premises.stream()
        .skip(1)
        .forEach(premise ->
            setup.addAll(Build.when(Access.of(fits), List.of(Build.assign(fits, premise)))));
    return new Version(List.of(), setup, Access.of(fits), body);
  }
}
