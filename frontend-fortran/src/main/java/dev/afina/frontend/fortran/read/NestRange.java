package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.FlowAnalysis;
import dev.afina.frontend.fortran.flow.Regions;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.scan.Dialect;
import dev.afina.frontend.fortran.scan.Provenance;
import dev.afina.frontend.fortran.scan.SourceLines;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scan.StatementLayout;
import dev.afina.frontend.fortran.write.Placement;
import dev.afina.frontend.fortran.write.SharedLines;
import dev.afina.ir.MissedReason;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the loops and directives that new code replaces, and checks that it can do so. */
final class NestRange {
  private static final int MOST_STEPS = 2000;
  private static final Pattern CONDITIONAL_FLOW =
      Pattern.compile("(?s)(\\d|do|else|end).*|.*(then$|(^|\\))(exit|cycle|goto|return).*)");

  private static final Pattern CONDITIONAL =
      Pattern.compile("(?s)#\\s*(if|ifdef|ifndef|elif|else|endif)\\b.*");

  /** Nothing, a comment or a sequence number. */
  private static final Pattern NO_CODE = Pattern.compile("(?s)|!.*|\\w[\\w ./-]*");

  private final FlowAnalysis flow;
  private final Structure structure;
  private final SourceLines sourceLines;
  private final Position position;
  private final List<DoLoop> loops;
  private final IgnoredDirectives ignored;
  private final StepRange steps;

  NestRange(List<DoLoop> loops, UnitSites unit, Position position) {
    this.flow = unit.flow();
    this.structure = flow.structure();
    this.sourceLines = unit.sourceLines();
    this.position = position;
    this.loops = loops;
    this.ignored = unit.ignoredDirectives();
    if (!structure.isBalanced() || loops.getLast().end() + 1 == structure.size()) {
      throw position.refuse(MissedReason.UNBALANCED_CONSTRUCTS);
    }
    steps =
        new StepRange(
            flow.regions().withDirectives(loops.getFirst().start()).first(),
            lastOf(loops.getLast()));
    if (steps.last() - steps.first() > MOST_STEPS) {
      throw position.refuse(MissedReason.TOO_LARGE_IN_FORTRAN);
    }
  }

  private int lastOf(DoLoop member) {
    return Math.max(member.end(), flow.regions().withDirectives(member.start()).last());
  }

  /** Whether {@code conditional} code may open or close a construct, or jump. */
  static boolean changesFlow(Statement conditional) {
    return CONDITIONAL_FLOW.matcher(conditional.text()).matches();
  }

  /** Refuses a loop that cannot be lifted out of the file. */
  StepRange forTuning() {
    StepRange whole = ignored.widened(steps);
    loops.forEach(loop -> requireUnbound(loop, region -> ignored.isAt(region.start())));
    if (!hasOnlyWholeConditionals(whole.lines(structure, sourceLines).lines())) {
      throw position.refuse(MissedReason.PREPROCESSOR_LINE);
    }
    requireAsWritten(whole, at -> ignored.isAt(at) ? Provenance.EXPANDED : Provenance.ALIASED);
    if (structure.isImplied(whole.last() + 1)) {
      throw position.refuse(MissedReason.SHARED_TERMINAL);
    }

    int lastLine = structure.statement(whole.last()).lastLine();
    // In fixed form, a conditional line may continue the last statement.
    if (whole.positions().anyMatch(at -> structure.statement(at).lastLine() > lastLine)) {
      throw position.refuse(MissedReason.DIRECTIVE_INSIDE);
    }
    requireBetween(at -> ignored.movesWith(at, whole));
    requireOneEntrance(whole);
    return whole;
  }

  /**
   * {@code placement}, without the other statements on the lines of the steps {@link #forTuning}.
   */
  Placement alone(Placement placement, StepRange own) {
    StepRange lines = own.wholeLines(structure);
    if (lines.equals(own)) {
      return placement;
    }
    return SharedLines.of(
            sourceLines,
            Optional.of(own.first() - 1).filter(lines::holds).map(structure::statement),
            structure.statement(own.first()),
            structure.statement(own.last()),
            Optional.of(own.last() + 1).filter(lines::holds).map(structure::statement))
        .filter(_ -> !structure.step(own.first()).scope().file().dialect().fixedForm())
        .map(placement::within)
        .orElseThrow(() -> position.refuse(MissedReason.SHARED_LINE));
  }

  /**
   * The steps for a refactoring, which unlike tuning allows a shared terminal label, and jumps to
   * the first statement.
   */
  StepRange forRefactoring() {
    StepRange whole = steps.wholeLines(structure);
    loops.forEach(loop -> requireUnbound(loop, _ -> false));
    if (whole.lines(structure, sourceLines).lines().stream()
        .anyMatch(line -> line.startsWith("#"))) {
      throw position.refuse(MissedReason.PREPROCESSOR_LINE);
    }
    requireAsWritten(whole, _ -> Provenance.WRITTEN);
    for (int at = whole.first(); at <= whole.last(); at++) {
      Statement statement = structure.statement(at);
      if (!steps.holds(at) && !(structure.syntax(at) instanceof Action)) {
        throw position.refuse(MissedReason.SHARED_LINE);
      }
      boolean interrupts =
          !statement.isCode() && structure.statement(at + 1).firstLine() < statement.firstLine();
      if (interrupts
          || (statement.kind() == Statement.Kind.CONDITIONAL && changesFlow(statement))) {
        throw position.moveTo(statement).refuse(MissedReason.DIRECTIVE_INSIDE);
      }
    }
    requireBetween(_ -> false);
    for (DoLoop loop : loops) {
      boolean isFirst = loop.equals(loops.getFirst());
      requireOneEntrance(new StepRange(loop.start() + (isFirst ? 1 : 0), loop.end()));
    }
    return steps;
  }

  /**
   * Whether all that the preprocessor does in these {@code lines} is to choose among some of them.
   */
  static boolean hasOnlyWholeConditionals(List<String> lines) {
    int depth = 0;
    for (String line : lines.stream().filter(each -> each.startsWith("#")).toList()) {
      Matcher directive = CONDITIONAL.matcher(line);
      if (!directive.matches() || (depth == 0 && !directive.group(1).startsWith("if"))) {
        return false;
      }
      depth +=
          directive.group(1).startsWith("if") ? 1 : directive.group(1).equals("endif") ? -1 : 0;
    }
    return depth == 0;
  }

  private void requireBetween(IntPredicate isAllowed) {
    for (int at = 1; at < loops.size(); at++) {
      int from = lastOf(loops.get(at - 1)) + 1;
      int to = flow.regions().withDirectives(loops.get(at).start()).first();
      if (from > to || !IntStream.range(from, to).allMatch(isAllowed)) {
        throw position.refuse(MissedReason.NO_NEXT_LOOP_IN_FORTRAN);
      }
    }
  }

  private void requireUnbound(DoLoop loop, Predicate<Regions.Region> isIgnored) {
    if (flow.regions().isCollapsed(loop)
        || flow.regions().around(loop).stream()
            .anyMatch(region ->
                region.kind() == Statement.Kind.OPEN_ACC
                    && !isIgnored.test(region)
                    && !region.clauses().words().equals(List.of("data")))) {
      throw position.refuse(MissedReason.BOUND_TO_DIRECTIVE);
    }
  }

  private void requireAsWritten(StepRange range, IntFunction<Provenance> furthest) {

    for (int at = range.first(); at <= range.last(); at++) {
      if (structure.statement(at).provenance().compareTo(furthest.apply(at)) > 0) {
        throw position.moveTo(structure.statement(at)).refuse(MissedReason.MACRO);
      }
      requireNoCodePastMargin(structure.statement(at), structure.step(at).scope().file().dialect());
    }
  }

  /** Refuses code past the last column: a copy would lose it, but another build may read it. */
  private void requireNoCodePastMargin(Statement statement, Dialect dialect) {
    boolean overhangs =
        dialect.fixedForm()
            && statement.isCode()
            && sourceLines.span(statement.firstLine(), statement.lastLine()).lines().stream()
                .anyMatch(line ->
                    line.contains("\t") || line.stripTrailing().length() > dialect.lineLimit());
    if (overhangs
        && !StatementLayout.of(statement, sourceLines, dialect).rows().stream()
            .allMatch(row -> NO_CODE.matcher(row.comment().strip()).matches())) {
      throw position.moveTo(statement).refuse(MissedReason.PAST_THE_MARGIN, dialect.lineLimit());
    }
  }

  private void requireOneEntrance(StepRange range) {
    for (int at = range.first(); at <= range.last(); at++) {
      if (!structure.jumpSources(at).stream().allMatch(range::holds)) {
        throw position.refuse(MissedReason.JUMP_INTO_NEST, structure.statement(at).label());
      }
    }
  }
}
