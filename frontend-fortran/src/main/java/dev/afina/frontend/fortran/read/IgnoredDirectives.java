package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.Clauses;
import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.FlowAnalysis;
import dev.afina.frontend.fortran.flow.Regions.Region;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.scan.Provenance;
import dev.afina.frontend.fortran.scan.SourceLines;
import dev.afina.frontend.fortran.scan.Statement;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The directives and {@code !$} lines of a unit that this build takes for comments. They stay with
 * the original of a tuned nest, which a build that obeys them runs.
 */
final class IgnoredDirectives {
  private static final Pattern STANDS_ALONE =
      Pattern.compile("(barrier|flush|taskwait|taskyield).*");

  private final FlowAnalysis flow;
  private final Structure structure;
  private final SourceLines sourceLines;

  IgnoredDirectives(FlowAnalysis flow, SourceLines sourceLines) {
    this.flow = flow;
    this.structure = flow.structure();
    this.sourceLines = sourceLines;
  }

  boolean isAt(int position) {
    return position >= 0
        && position < structure.size()
        && isIgnored(structure, position)
        && (structure.statement(position).kind() != Statement.Kind.CONDITIONAL
            || !isDebugLine(structure.statement(position)));
  }

  private static boolean isIgnored(Structure structure, int position) {
    Statement statement = structure.statement(position);
    return structure
            .step(position)
            .scope()
            .file()
            .dialect()
            .ignoredDirectives()
            .contains(statement.kind())
        && statement.provenance() != Provenance.INCLUDED
        && (statement.kind() != Statement.Kind.CONDITIONAL || !NestRange.changesFlow(statement));
  }

  /** Whether a copy of a callee may leave out its step at {@code position}. */
  static boolean isIgnoredInCallee(Structure structure, int position) {
    return isIgnored(structure, position)
        && !(structure.statement(position).kind() == Statement.Kind.CONDITIONAL
            && structure.step(position).scope().file().dialect().fixedForm());
  }

  /** Another option than OpenMP's compiles these. */
  private boolean isDebugLine(Statement statement) {
    return sourceLines.lines().get(statement.firstLine()).regionMatches(true, 0, "d", 0, 1);
  }

  /** {@code steps}, with the ignored directives whose regions hold no other code. */
  StepRange widened(StepRange steps) {
    int first = steps.first();
    int last = steps.last();
    // A loop with directives of OpenMP and of OpenACC has an end for each.
    while (isAt(last + 1) && endsLoop(structure.statement(last + 1))) {
      last++;
    }
    StepRange core = new StepRange(first, last);
    for (Region region : flow.regions().all()) {
      if (region.start() <= core.last()
          && core.first() <= region.end()
          && IntStream.rangeClosed(region.start(), region.end())
              .allMatch(at -> core.holds(at) || isAt(at))) {
        first = Math.min(first, region.start());
        last = Math.max(last, region.end());
      }
    }
    StepRange wide = new StepRange(first, last);
    boolean holdsPreprocessorLine =
        wide.lines(structure, sourceLines).lines().stream().anyMatch(line -> line.startsWith("#"));
    return holdsPreprocessorLine ? core : wide;
  }

  private static boolean endsLoop(Statement directive) {
    Clauses clauses = Clauses.of(directive.text());
    return directive.kind() != Statement.Kind.CONDITIONAL && clauses.isEnd() && clauses.bindsLoop();
  }

  /**
   * Whether the step at {@code position}, between two loops, can go into a block with {@code
   * steps}.
   */
  boolean movesWith(int position, StepRange steps) {
    Statement statement = structure.statement(position);
    return isAt(position)
        && (statement.kind() == Statement.Kind.CONDITIONAL
            || STANDS_ALONE.matcher(statement.text()).matches()
            || flow.regions().all().stream()
                .anyMatch(region ->
                    (region.start() == position || region.end() == position)
                        && steps.holds(region.start())
                        && steps.holds(region.end())));
  }

  /** The regions around {@code steps}, which hold {@code loop}. */
  List<Region> around(DoLoop loop, StepRange steps) {
    return flow.regions().around(loop).stream()
        .filter(region -> !steps.holds(region.start()))
        .toList();
  }

  /** Whether a build that obeys {@code region} accepts a parallel region anywhere in it. */
  static boolean allowsParallel(Region region) {
    return Set.of(
            "parallel",
            "do",
            "sections",
            "single",
            "master",
            "masked",
            "critical",
            "ordered",
            "task",
            "taskloop",
            "taskgroup",
            "scope",
            "target",
            "data")
        .containsAll(region.clauses().words());
  }
}
