package dev.afina.frontend.fortran.read;

import dev.afina.frontend.InternalErrors;
import dev.afina.frontend.LineFilter;
import dev.afina.frontend.RegionExtender;
import dev.afina.frontend.SampledLines;
import dev.afina.frontend.Site;
import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.FlowAnalysis;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.scan.Provenance;
import dev.afina.frontend.fortran.scan.SourceLines;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.write.FortranNestWriter;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The loops of one program unit or procedure, and what their readers share. */
final class UnitSites {
  private final SourceLines sourceLines;
  private final Set<String> identifiers;
  private final FlowAnalysis flow;
  private final ShadowedIntrinsics shadowed;
  private final IgnoredDirectives ignoredDirectives;
  private final DirectiveVariants directiveVariants;
  private @Nullable FirstMentions firstMentions;
  private final Set<String> nonPrivatizable;
  private final Map<Scope, Set<String>> takenNames = new HashMap<>();

  UnitSites(Scope unit, SourceLines sourceLines, Set<String> identifiers) {
    this.sourceLines = sourceLines;
    this.identifiers = identifiers;
    this.flow = new FlowAnalysis(unit);
    this.ignoredDirectives = new IgnoredDirectives(flow, sourceLines);
    this.shadowed = new ShadowedIntrinsics(unit);
    this.directiveVariants = new DirectiveVariants(flow, unit);
    this.nonPrivatizable = NonPrivatizable.in(unit);
  }

  /** The outermost loops that stand in the file itself. */
  List<Site> outermost(LineFilter filter) {
    Structure structure = flow.structure();
    return sites(
        structure.loops().stream()
            .filter(loop ->
                sourceLines.meets(
                    filter, structure.statement(loop.start()), structure.statement(loop.end())))
            .toList(),
        filter);
  }

  private List<Site> sites(List<DoLoop> loops, LineFilter filter) {
    return loops.stream()
        .filter(
            loop -> flow.structure().statement(loop.start()).provenance() != Provenance.INCLUDED)
        .map(loop -> site(loop, filter))
        .toList();
  }

  private Site site(DoLoop loop, LineFilter filter) {
    List<Site> inner = sites(loop.inner(), filter);
    Origin origin = sourceLines.origin(flow.structure().statement(loop.start()));
    return filter.read(origin, lastLine(loop), inner, () -> read(List.of(loop), inner));
  }

  private Site.Read read(List<DoLoop> loops, List<Site> inner) {
    return InternalErrors.contained(
        sourceLines.origin(flow.structure().statement(loops.getFirst().start())),
        () -> NestReader.read(this, loops, Optional.empty(), inner, () -> withNext(loops)));
  }

  /** The statements {@code members}, which follow one another, with their calls inlined. */
  Site.Read region(List<DoLoop> members, SampledLines samples) {
    return InternalErrors.contained(
        sourceLines.origin(flow.structure().statement(members.getFirst().start())),
        () -> NestReader.read(this, members, Optional.of(samples), List.of(), RegionExtender.NONE));
  }

  private Optional<Site.Read> withNext(List<DoLoop> loops) {
    try {
      return after(loops.getLast())
          .map(next -> read(Stream.concat(loops.stream(), Stream.of(next)).toList(), List.of()));
    } catch (Refusal onlyApart) {
      return Optional.empty();
    }
  }

  /** The loop that follows {@code loop} with no statement between them, but for directives. */
  Optional<DoLoop> after(DoLoop loop) {
    Structure structure = flow.structure();
    return IntStream.range(loop.end() + 1, structure.size())
        .filter(at -> !(structure.syntax(at) instanceof Action.Directive))
        .limit(1)
        .filter(at -> structure.syntax(at) instanceof Action.Do)
        .mapToObj(at -> DoLoop.at(at, structure))
        .findFirst();
  }

  int lastLine(DoLoop loop) {
    return sourceLines.lineNumber(flow.structure().statement(loop.end()).lastLine());
  }

  SourceLines sourceLines() {
    return sourceLines;
  }

  FlowAnalysis flow() {
    return flow;
  }

  IgnoredDirectives ignoredDirectives() {
    return ignoredDirectives;
  }

  DirectiveVariants directiveVariants() {
    return directiveVariants;
  }

  /** Computed on demand, as only implicit typing needs it. */
  FirstMentions firstMentions() {
    if (firstMentions == null) {
      firstMentions = new FirstMentions(flow);
    }
    return firstMentions;
  }

  ShadowedIntrinsics shadowed() {
    return shadowed;
  }

  Set<String> nonPrivatizable() {
    return nonPrivatizable;
  }

  Set<String> takenNames(Scope scope) {
    return takenNames.computeIfAbsent(
        scope,
        _ ->
            Set.copyOf(
                Stream.of(
                        identifiers,
                        scope.visibleNames(),
                        FortranNestWriter.INTRINSICS,
                        FortranNestWriter.RARE_INTRINSICS)
                    .flatMap(Set::stream)
                    .toList()));
  }
}
