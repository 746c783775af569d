package dev.afina.source.fortran.model;

import dev.afina.source.fortran.flow.DoLoop;
import dev.afina.source.fortran.flow.Flow;
import dev.afina.source.fortran.flow.Structure;
import dev.afina.source.fortran.parse.Action;
import dev.afina.source.fortran.scan.Listing;
import dev.afina.source.fortran.scope.Scope;
import dev.afina.source.fortran.scope.Step;
import dev.afina.source.read.Draft;
import dev.afina.source.read.Drafter;
import dev.afina.source.read.Site;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Drafts the loops of one Fortran file. */
public final class FortranDrafter implements Drafter {
  private record Located(UnitSites unit, DoLoop loop) {}

  private final List<Scope> units;
  private final Listing listing;
  private final Set<String> identifiers;
  private final Map<Scope, UnitSites> visited = new HashMap<>();

  /** {@code identifiers} holds all those of the file, in lower case. */
  public FortranDrafter(List<Scope> units, Listing listing, Set<String> identifiers) {
    this.units = units;
    this.listing = listing;
    this.identifiers = identifiers;
  }

  @Override
  public Draft loop(Site site) {
    Located found = locate(site);
    return new DraftReader(found.unit, List.of(found.loop)).read();
  }

  @Override
  public Draft withNext(Site site) {
    Located found = locate(site);
    Flow flow = found.unit.flow();
    Structure structure = flow.structure();
    int next = found.loop.end() + 1;
    while (next < structure.size() && structure.syntax(next) instanceof Action.Directive) {
      next++;
    }
    if (next == structure.size() || !(structure.syntax(next) instanceof Action.Do)) {
      throw Obstacle.NO_NEXT_LOOP.at(site.origin());
    }
    return new DraftReader(found.unit, List.of(found.loop, DoLoop.at(next, structure))).read();
  }

  private Located locate(Site site) {
    Predicate<Step> opens =
        step ->
            step.syntax() instanceof Action.Do
                && listing.origin(step.statement()).equals(site.origin());
    UnitSites unit =
        visited.computeIfAbsent(
            units.stream()
                .filter(scope -> scope.steps().stream().anyMatch(opens))
                .findFirst()
                .orElseThrow(),
            scope -> new UnitSites(scope, listing, identifiers));
    Structure structure = unit.flow().structure();
    int start =
        IntStream.range(0, structure.size())
            .filter(at -> opens.test(structure.step(at)))
            .findFirst()
            .orElseThrow();
    return new Located(unit, DoLoop.at(start, structure));
  }
}
