package dev.afina.loops.liveness;

import dev.afina.frontend.StatementRun;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Nest;
import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.lanes.PartialEvaluation;
import dev.afina.transform.program.CallGraph;
import dev.afina.transform.program.CallGraph.Name;
import dev.afina.transform.program.CallGraph.Place;
import dev.afina.transform.program.LargeSizes;
import dev.afina.transform.program.LiveSections;
import dev.afina.transform.program.Outline;
import dev.afina.transform.program.Outline.Mention;
import dev.afina.transform.program.Outline.Use;
import dev.afina.transform.program.Section;
import dev.afina.transform.program.SectionFlow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds the sections of a global array that carry values from one piece of the program to another.
 * Each read of the array must lie in some region. What a region reads without having written it is
 * live, and all else is scratch space.
 */
public final class GlobalLiveness {

  /** The blocks of statements in a file. */
  public interface Runs {
    List<StatementRun> of(Path file) throws IOException;
  }

  private final CallGraph graph;
  private final Runs runs;
  private final List<Region> regions;

  /** The {@code regions} have been read already. Others are read as they are needed. */
  public GlobalLiveness(CallGraph graph, List<Region> regions, Runs runs) {
    this.graph = graph;
    this.regions = List.copyOf(regions);
    this.runs = runs;
  }

  /** The arrays from outside that {@code region} fills and then reads. */
  public static List<Variable> scratchArraysOf(Region region) {
    Nest nest = region.evaluated().nest();
    Set<Variable> counters = Uses.counters(nest.nodes());
    return Uses.changed(nest.nodes()).stream()
        .filter(array -> array.rank() > 0 && region.globalName(array).isPresent())
        .filter(array -> !nest.surroundings().deadArrays().contains(array))
        .filter(array ->
            Uses.count(array, nest.nodes())
                > Uses.assignments(nest.nodes())
                    .filter(store -> store.written().variable().equals(array))
                    .count())
        .filter(array ->
            SectionFlow.of(array, nest, new LargeSizes(size -> !Uses.mentionsAny(size, counters)))
                .replacesValues())
        .toList();
  }

  /** For those of the {@code arrays} of {@code region} whose readers are all known. */
  public LiveSections of(Region region, List<Variable> arrays) throws IOException {
    Map<Variable, List<Section>> live = new HashMap<>();
    Set<Expr> conditions = new LinkedHashSet<>();
    for (Variable array : arrays) {
      Name name = graph.nameOf(region.file(), region.globalName(array).orElseThrow());
      Optional<List<Place>> uses = graph.usesOf(name);
      Cover cover = new Cover(graph, region, regions, runs);
      if (uses.isPresent()
          && cover.addAll(
              uses.get().stream().filter(place -> place.mention().use() != Use.WRITE).toList())
          && cover.regions().containsKey(region)) {
        Readers readers = new Readers(region, cover.regions());
        Optional<List<Expr>> needed = readers.conditions();
        Set<Section> written =
            SectionFlow.of(array, region.evaluated().nest(), LargeSizes.none()).written();
        needed
            .flatMap(_ -> readers.exposedOf(name))
            .filter(sections -> new SectionFlow(Set.copyOf(sections), written).replacesValues())
            .ifPresent(sections -> {
              live.put(array, sections);
              conditions.addAll(needed.get());
              conditions.addAll(readers.assumed);
            });
      }
    }
    return new LiveSections(live, List.copyOf(conditions));
  }

  /** All regions that read one array, as one of them sees them. */
  private final class Readers {
    private final Region viewer;
    private final Map<Region, Place> all;
    private final Set<Variable> visible;

    /** What the sections so far take for granted. */
    final Set<Expr> assumed = new LinkedHashSet<>();

    private final Map<Name, Boolean> settled = new HashMap<>();

    Readers(Region viewer, Map<Region, Place> all) {
      this.viewer = viewer;
      this.all = all;
      visible = Uses.variables(viewer.evaluated().nest().nodes());
      conditionsOf(viewer).flatMap(Uses::reads).forEach(visible::add);
    }

    /** Empty if some region does not show all its uses of the array. */
    Optional<List<Section>> exposedOf(Name array) {
      List<Section> exposed = new ArrayList<>();
      for (Region reader : all.keySet()) {
        Optional<Variable> variable =
            reader
                .array(array.text())
                .filter(found -> globalOf(found, reader).equals(Optional.of(array)));
        if (variable.isEmpty()) {
          return Optional.empty();
        }
        Map<Expr, Optional<Expr>> known = new HashMap<>();
        Function<Expr, Optional<Expr>> own =
            part -> known.computeIfAbsent(part, _ -> counterpart(part, reader));
        LargeSizes sizes = new LargeSizes(size -> own.apply(size).isPresent());
        SectionFlow.of(variable.get(), reader.evaluated().nest(), sizes)
            .exposed()
            .forEach(section -> exposed.add(section.map(own)));
        sizes.conditions().forEach(condition -> assumed.add(own.apply(condition).orElseThrow()));
      }
      return Optional.of(exposed.stream().distinct().toList());
    }

    private Stream<Expr> conditionsOf(Region region) {
      PartialEvaluation.Result result = region.evaluated();
      return Stream.concat(
              result.nest().surroundings().premises().stream(), result.requirements().stream())
          .filter(condition -> !Uses.isConstant(condition))
          .map(Rewrite::plain);
    }

    /**
     * Under which the statements of each region are all that it does. Empty if the viewer cannot
     * test them.
     */
    Optional<List<Expr>> conditions() {
      List<Optional<Expr>> own =
          all.keySet().stream()
              .flatMap(
                  reader -> conditionsOf(reader).map(condition -> counterpart(condition, reader)))
              .toList();
      return own.stream().allMatch(Optional::isPresent)
          ? Optional.of(
              own.stream()
                  .map(Optional::orElseThrow)
                  .filter(condition -> conditionsOf(viewer).noneMatch(condition::equals))
                  .toList())
          : Optional.empty();
    }

    /** What has in the viewer the value that {@code expr} has in each run of {@code reader}. */
    private Optional<Expr> counterpart(Expr expr, Region reader) {
      Map<Variable, Variable> own = new HashMap<>();
      for (Variable read : Uses.reads(expr).toList()) {
        Optional<Variable> same =
            visible.stream().filter(each -> isSame(each, read, reader)).findFirst();
        if (same.isEmpty()) {
          return Optional.empty();
        }
        own.put(read, same.get());
      }
      return Optional.of(
          Rewrite.accesses(
              expr,
              own::containsKey,
              read ->
                  new Access(Objects.requireNonNull(own.get(read.variable())), read.subscripts())));
    }

    private boolean isSame(Variable own, Variable read, Region reader) {
      if (read.value().isPresent()) {
        return own.value().equals(read.value()) && own.name().equals(read.name());
      }
      Optional<Name> global = globalOf(read, reader);
      return global.isPresent()
          && global.equals(globalOf(own, viewer))
          && settled.computeIfAbsent(global.get(), name -> graph.isSettledAt(name, starts()));
    }

    /** Where each region begins. */
    private List<Place> starts() {
      return all.entrySet().stream()
          .map(reader -> {
            Mention inside = reader.getValue().mention();
            boolean isOutermost =
                reader.getKey().statements().contains(inside.statements().getFirst());
            List<Origin> start = isOutermost ? reader.getKey().statements() : inside.statements();
            return new Place(
                reader.getKey().file(), new Mention("", Use.READ, inside.procedure(), start, true));
          })
          .toList();
    }

    private Optional<Name> globalOf(Variable variable, Region region) {
      Optional<Outline.Procedure> around =
          graph.procedure(graph.holderOf(Objects.requireNonNull(all.get(region))));
      return region
          .globalName(variable)
          .filter(
              name -> around.filter(procedure -> !procedure.locals().contains(name)).isPresent())
          .map(name -> graph.nameOf(region.file(), name));
    }
  }
}
