package dev.afina.frontend.fortran.read;

import dev.afina.frontend.NestWriter;
import dev.afina.frontend.RegionExtender;
import dev.afina.frontend.Site;
import dev.afina.frontend.ThreadShare;
import dev.afina.frontend.fortran.flow.Clauses;
import dev.afina.frontend.fortran.flow.Clauses.Clause;
import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.Regions.Region;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.write.Placement;
import dev.afina.frontend.fortran.write.WorksharingWriter;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A loop under {@code omp do} or {@code omp parallel do}, which can be read as a {@link
 * ThreadShare}.
 */
record WorksharingLoop(UnitSites unit, DoLoop loop, Region region) {
  private static final String DATA = "private|firstprivate|reduction";
  private static final String OF_THE_TEAM = "shared|default|num_threads|if|proc_bind|copyin";
  private static final String OF_THE_LOOP = "schedule|collapse|nowait|simdlen|safelen";

  /** Empty unless this build obeys the directive, and its schedule is static. */
  static Optional<WorksharingLoop> of(UnitSites unit, List<DoLoop> members) {
    List<Region> regions = unit.flow().regions().of(members.getFirst());
    return regions.stream()
        .filter(_ -> members.size() == 1 && regions.size() == 1)
        .filter(region ->
            region.kind() == Statement.Kind.OPEN_MP
                && !unit.ignoredDirectives().isAt(region.start()))
        .filter(region -> isStatic(region.clauses()))
        .map(region -> new WorksharingLoop(unit, members.getFirst(), region))
        .findFirst();
  }

  private static boolean isStatic(Clauses clauses) {
    String construct = String.join("", clauses.words());
    return construct.matches("(parallel)?do(simd)?")
        && clauses.all().stream()
            .allMatch(
                clause -> clause.name().matches(String.join("|", DATA, OF_THE_TEAM, OF_THE_LOOP)))
        && clauses.arguments().getOrDefault("schedule", "static").equals("static")
        && clauses.arguments().getOrDefault("default", "shared").matches("shared|none")
        // Vectors take the terms of a reduction in an order of their own.
        && !(construct.endsWith("simd") && clauses.arguments().containsKey("reduction"))
        && !clauses.arguments().getOrDefault("if", "").contains("simd:")
        && !clauses.arguments().getOrDefault("reduction", "").matches(".*(inscan|task),.*");
  }

  /** Whether each thread has work arrays of its own, which threads that Afina starts would lack. */
  boolean hasPrivateArrays() {
    Scope scope = structure().step(loop.start()).scope();
    return region.clauses().copied().stream().anyMatch(name -> scope.resolve(name).rank() > 0);
  }

  private Structure structure() {
    return unit.flow().structure();
  }

  /** {@code whole} is the loop as if it had no directive, and stands at {@code placement}. */
  Site.Read read(Nest whole, Placement placement, NestContext context, List<Site> inner) {
    Clauses clauses = region.clauses();
    ThreadShare share =
        ThreadShare.of(whole, clauses.loopsBound())
            .filter(found -> !found.boundsName(clauses.copied()))
            .filter(_ -> hasBodyToCopy() && hasClausesToCopy())
            .filter(_ -> context.undeclared().isEmpty() || !isInsideDefaultNone())
            .orElseThrow(() -> context.nestScope().refuse(MissedReason.BOUND_TO_DIRECTIVE));
    List<String> counters =
        share.counters().stream()
            .map(counter -> Names.key(counter.name()))
            .filter(name -> !clauses.copied().contains(name))
            .toList();
    if (!Collections.disjoint(counters, placement.nonPrivatizable())) {
      throw context.nestScope().refuse(MissedReason.BOUND_TO_DIRECTIVE);
    }
    // With every variable listed, default(none) has done its work.
    List<String> kept =
        Stream.concat(
                clauses.all().stream()
                    .filter(clause -> !clause.name().matches(OF_THE_LOOP + "|default")),
                Stream.of(new Clause("private", String.join(",", counters)))
                    .filter(_ -> !counters.isEmpty()))
            .map(clause -> clause.name() + "(" + clause.inside().replace(",", ", ") + ")")
            .toList();
    NestWriter writer =
        new WorksharingWriter(
            placement.withUndeclared(context.undeclared()),
            share,
            body().lines(structure(), unit.sourceLines()).lines(),
            kept,
            clauses.words().contains("parallel"),
            Stream.of(region.start(), region.end())
                .map(structure()::statement)
                .noneMatch(line ->
                    !line.isCode() && Clauses.of(line.text()).arguments().containsKey("nowait")));
    return new Site.Read(share.row(), writer, unit.lastLine(loop), inner, RegionExtender.NONE);
  }

  private boolean isInsideDefaultNone() {
    return unit.flow().regions().around(loop).stream()
        .anyMatch(outer -> outer.clauses().arguments().getOrDefault("default", "").equals("none"));
  }

  /** The parsed clauses have lost their case, which matters to a macro and to a string. */
  private boolean hasClausesToCopy() {
    String written =
        String.join(
            "",
            new StepRange(region.start(), region.start())
                .lines(structure(), unit.sourceLines())
                .lines());
    return !structure().statement(region.start()).text().matches("(?s).*['\"].*")
        && Collections.disjoint(
            List.of(written.split("\\W+", -1)),
            structure().step(loop.start()).scope().file().macros().names());
  }

  private StepRange body() {
    int head = loop.start() + region.clauses().loopsBound() - 1;
    return new StepRange(head + 1, structure().end(head) - 1);
  }

  /** Whether the lines of the body can stand twice in the procedure, and in another loop. */
  private boolean hasBodyToCopy() {
    Structure structure = structure();
    StepRange body = body();
    return body.first() <= body.last()
        && IntStream.range(loop.start(), body.first())
            .allMatch(at -> structure.syntax(at) instanceof Action.Do)
        && body.wholeLines(structure).equals(body)
        && NestRange.hasOnlyWholeConditionals(body.lines(structure, unit.sourceLines()).lines())
        && new StepRange(region.start(), body.first() - 1)
            .lines(structure, unit.sourceLines()).lines().stream()
                .noneMatch(line -> line.startsWith("#"))
        && !structure.isJumpedTo(body.last() + 1)
        && body.positions().allMatch(at -> structure.statement(at).label() == 0 && !hasName(at));
  }

  private boolean hasName(int position) {
    return structure().statement(position).text().matches("(?s)\\w+:[a-zA-Z].*")
        || (structure().unguarded(position) instanceof Action.Cycle cycle
            && !cycle.name().isEmpty());
  }
}
