package dev.afina.frontend.fortran.model;

import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.Flow;
import dev.afina.frontend.fortran.flow.Stretch;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.scan.Dialect;
import dev.afina.frontend.fortran.scan.Listing;
import dev.afina.frontend.fortran.scan.Provenance;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scan.Wording;
import dev.afina.ir.MissedReason;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Finds the steps that new code replaces, loops and their directives, and checks that they can be.
 */
final class Extent {
  private static final int MOST_STEPS = 2000;
  private static final Pattern CONDITIONAL_FLOW =
      Pattern.compile("(?s)(\\d|do|else|end).*|.*(then$|(^|\\))(exit|cycle|goto|return).*)");

  /** Nothing, a comment or a sequence number. */
  private static final Pattern NO_CODE = Pattern.compile("(?s)|!.*|\\w[\\w ./-]*");

  private final Flow flow;
  private final Structure structure;
  private final Listing listing;
  private final Position position;
  private final List<DoLoop> loops;
  private final Stretch steps;

  Extent(List<DoLoop> loops, UnitSites unit, Position position) {
    this.flow = unit.flow();
    this.structure = flow.structure();
    this.listing = unit.listing();
    this.position = position;
    this.loops = loops;
    if (!structure.isBalanced() || loops.getLast().end() + 1 == structure.size()) {
      throw position.refuse(MissedReason.UNBALANCED_CONSTRUCTS);
    }
    steps =
        new Stretch(
            flow.regions().withDirectives(loops.getFirst().start()).first(),
            flow.regions().withDirectives(loops.getLast().start()).last());
    if (steps.last() - steps.first() > MOST_STEPS) {
      throw position.refuse(MissedReason.TOO_LARGE_IN_FORTRAN);
    }
    loops.forEach(this::requireUnbound);
  }

  /** Refuses a loop that cannot be lifted out of the file as whole lines. */
  Stretch forTuning() {
    requireAsWritten(steps, Provenance.ALIASED);
    if (structure.isImplied(steps.last() + 1)) {
      throw position.refuse(MissedReason.SHARED_TERMINAL);
    }
    if (!steps.wholeLines(structure).equals(steps)) {
      throw position.refuse(MissedReason.SHARED_LINE);
    }
    requireNothingBetween();
    requireOneEntrance(steps);
    return steps;
  }

  /**
   * The steps for a refactoring, which unlike tuning allows shared lines, a shared terminal label,
   * and jumps to the first statement.
   */
  Stretch forDrafting() {
    Stretch whole = steps.wholeLines(structure);
    requireAsWritten(whole, Provenance.WRITTEN);
    for (int at = whole.first(); at <= whole.last(); at++) {
      Statement statement = structure.statement(at);
      if (!steps.holds(at) && !(structure.syntax(at) instanceof Action)) {
        throw position.refuse(MissedReason.SHARED_LINE);
      }
      boolean interrupts =
          !statement.isCode() && structure.statement(at + 1).firstLine() < statement.firstLine();
      if (interrupts
          || (statement.kind() == Statement.Kind.CONDITIONAL
              && CONDITIONAL_FLOW.matcher(statement.text()).matches())) {
        throw position.moveTo(statement).refuse(MissedReason.DIRECTIVE_INSIDE);
      }
    }
    requireNothingBetween();
    for (DoLoop loop : loops) {
      boolean isFirst = loop.equals(loops.getFirst());
      requireOneEntrance(new Stretch(loop.start() + (isFirst ? 1 : 0), loop.end()));
    }
    return steps;
  }

  private void requireNothingBetween() {
    for (int at = 1; at < loops.size(); at++) {
      if (flow.regions().withDirectives(loops.get(at - 1).start()).last() + 1
          != flow.regions().withDirectives(loops.get(at).start()).first()) {
        throw position.refuse(MissedReason.NO_NEXT_LOOP_IN_FORTRAN);
      }
    }
  }

  private void requireUnbound(DoLoop loop) {
    if (flow.regions().isCollapsed(loop)
        || flow.regions().around(loop).stream()
            .anyMatch(region ->
                region.kind() == Statement.Kind.OPEN_ACC
                    && !region.clauses().words().equals(List.of("data")))) {
      throw position.refuse(MissedReason.BOUND_TO_DIRECTIVE);
    }
  }

  private void requireAsWritten(Stretch stretch, Provenance furthest) {
    if (stretch.lines(structure, listing).lines().stream().anyMatch(line -> line.startsWith("#"))) {
      throw position.refuse(MissedReason.PREPROCESSOR_LINE);
    }
    for (int at = stretch.first(); at <= stretch.last(); at++) {
      if (structure.statement(at).provenance().compareTo(furthest) > 0) {
        throw position.moveTo(structure.statement(at)).refuse(MissedReason.MACRO);
      }
      requireNoCodePastMargin(structure.statement(at), structure.step(at).scope().file().dialect());
    }
  }

  /**
   * Refuses code past the last column. A copy would lose it, though a build with longer lines
   * compiles it.
   */
  private void requireNoCodePastMargin(Statement statement, Dialect dialect) {
    boolean overhangs =
        dialect.fixedForm()
            && statement.isCode()
            && listing.span(statement.firstLine(), statement.lastLine()).lines().stream()
                .anyMatch(line ->
                    line.contains("\t") || line.stripTrailing().length() > dialect.lineLimit());
    if (overhangs
        && !Wording.of(statement, listing, dialect).rows().stream()
            .allMatch(row -> NO_CODE.matcher(row.remark().strip()).matches())) {
      throw position.moveTo(statement).refuse(MissedReason.PAST_THE_MARGIN, dialect.lineLimit());
    }
  }

  private void requireOneEntrance(Stretch stretch) {
    for (int at = stretch.first(); at <= stretch.last(); at++) {
      if (!structure.jumpSources(at).stream().allMatch(stretch::holds)) {
        throw position.refuse(MissedReason.JUMP_INTO_NEST, structure.statement(at).label());
      }
    }
  }
}
