package dev.afina.source.c.read;

import dev.afina.nest.Nest;
import dev.afina.nest.Refusal;
import dev.afina.nest.Surroundings;
import dev.afina.source.c.parse.CObjection;
import dev.afina.source.c.parse.CompilerView;
import dev.afina.source.c.parse.UnitText;
import dev.afina.source.c.write.CDraft;
import dev.afina.source.read.Draft;
import dev.afina.source.read.Drafter;
import dev.afina.source.read.Focus;
import dev.afina.source.read.Site;
import dev.afina.source.read.SourceUnit;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/** A file that others include. A loop in it is modelled if it means the same in each of them. */
public final class IncludedFile implements Drafter {
  private final List<UnitText> inclusions;
  private final CompilerView compiler;

  private IncludedFile(List<UnitText> inclusions, CompilerView compiler) {
    this.inclusions = inclusions;
    this.compiler = compiler;
  }

  public static SourceUnit read(List<UnitText> inclusions, CompilerView compiler, Focus focus) {
    Reading first = Reading.of(inclusions.getFirst(), compiler, focus);
    List<Site> sites = first.sites();
    for (UnitText inclusion : inclusions.subList(1, inclusions.size())) {
      if (Reading.flattened(sites).anyMatch(Site.Read.class::isInstance)) {
        sites = agreed(sites, Reading.of(inclusion, compiler, focus), inclusion);
      }
    }
    return new SourceUnit(
        inclusions.getFirst().file(),
        sites,
        first.usesOpenMp(),
        inclusions.size() == 1 ? first.drafter() : new IncludedFile(inclusions, compiler));
  }

  private static List<Site> agreed(List<Site> sites, Reading other, UnitText inclusion) {
    return sites.stream().map(site -> agreed(site, other, inclusion)).toList();
  }

  private static Site agreed(Site site, Reading other, UnitText inclusion) {
    List<Site> inner = agreed(site.inner(), other, inclusion);
    try {
      return switch (site) {
        case Site.Unread unread -> throw new Refusal(unread.reason());
        case Site.Read read ->
            new Site.Read(
                switch (other.siteAt(site.origin()).orElse(read)) {
                  case Site.Read twin -> common(read.nest(), twin.nest(), inclusion);
                  case Site.Unread twin -> throw new Refusal(twin.reason());
                },
                read.writer(),
                site.lastLine(),
                inner);
      };
    } catch (Refusal refusal) {
      return new Site.Unread(site.origin(), refusal.reason(), site.lastLine(), inner);
    }
  }

  private static Nest common(Nest nest, Nest twin, UnitText inclusion) {
    if (!nest.loops().equals(twin.loops())) {
      throw CObjection.TEMPLATE.at(nest.origin(), inclusion.path().getFileName());
    }
    Surroundings one = nest.surroundings();
    Surroundings other = twin.surroundings();
    return new Nest(
        nest.loops(),
        List.copyOf(union(nest.overlaps(), twin.overlaps())),
        union(nest.liveAfter(), twin.liveAfter()),
        new Surroundings(
            union(one.takenNames(), other.takenNames()),
            one.threadsAllowed() && other.threadsAllowed(),
            one.shortCircuits(),
            one.retestsBounds()));
  }

  private static <T> Set<T> union(Collection<T> one, Collection<T> other) {
    Set<T> union = new LinkedHashSet<>(one);
    union.addAll(other);
    return union;
  }

  @Override
  public Draft loop(Site site) {
    return draft(site, CDrafter::loop);
  }

  @Override
  public Draft withNext(Site site) {
    return draft(site, CDrafter::withNext);
  }

  private Draft draft(Site site, BiFunction<CDrafter, Site, CDraft> drafting) {
    Focus focus = Focus.on(site.origin().line());
    CDraft draft =
        drafting.apply(Reading.of(inclusions.getFirst(), compiler, focus).drafter(), site);
    for (UnitText inclusion : inclusions.subList(1, inclusions.size())) {
      Reading other = Reading.of(inclusion, compiler, focus);
      if (other.siteAt(site.origin()).isPresent()) {
        Nest twin = drafting.apply(other.drafter(), site).nest();
        draft = new CDraft(common(draft.nest(), twin, inclusion), draft.manuscript());
      }
    }
    return draft;
  }
}
