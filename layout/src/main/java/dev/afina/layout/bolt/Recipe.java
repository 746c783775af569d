package dev.afina.layout.bolt;

import dev.afina.exec.Labels;
import dev.afina.layout.network.Annealing;
import dev.afina.layout.profile.Profile;
import dev.afina.layout.store.Merge;
import dev.afina.layout.store.MergedProfile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One way to lay a program out from its merged profile.
 *
 * @param boost whether the hot path's edges get the thesis's large counts
 */
public record Recipe(
    Merge merge, boolean boost, BlockOrder blocks, FunctionOrder functions, Set<Pass> passes) {
  /** With the options that BOLT's authors recommend, but for folding identical functions. */
  public static final Recipe USUAL =
      new Recipe(Merge.RECENT, false, BlockOrder.EXT_TSP, FunctionOrder.CDSORT, Set.of());

  /** How the blocks of a function are ordered. */
  public enum BlockOrder {
    EXT_TSP,
    PETTIS_HANSEN
  }

  /** How the functions are ordered. */
  public enum FunctionOrder {
    CDSORT,
    HFSORT,
    PETTIS_HANSEN
  }

  /**
   * BOLT's other passes. Folding would make the addresses of different functions equal, so it is
   * not among them.
   */
  public enum Pass {
    /**
     * Likely targets of indirect calls are called directly, and so are those in shared libraries.
     */
    CALLS("-indirect-call-promotion=calls", "-plt=hot", "-peepholes=all"),
    /** The likeliest cases of a switch are tested before its table. */
    SWITCHES("-jump-tables=aggressive", "-indirect-call-promotion=jump-tables"),
    /** Functions are split into hot, warm and cold parts. */
    WARM_SPLIT("-split-strategy=cdsplit"),
    /** The hot code asks for huge pages at its start. */
    HUGE_PAGES("-hugify");

    private final String options;

    Pass(String... options) {
      this.options = String.join(" ", options);
    }
  }

  public Recipe {
    passes = Collections.unmodifiableSet(new TreeSet<>(passes));
  }

  public Recipe with(Pass... more) {
    return new Recipe(
        merge,
        boost,
        blocks,
        functions,
        Stream.concat(passes.stream(), Stream.of(more)).collect(Collectors.toSet()));
  }

  /** Returns the new binary, in the scratch folder. */
  public Path build(Bolt bolt, MergedProfile merged, Annealing annealing) throws IOException {
    return bolt.optimize(profileFrom(merged, annealing), options());
  }

  /** The counts that BOLT is given. */
  public Profile profileFrom(MergedProfile merged, Annealing annealing) throws IOException {
    Profile profile = merged.profile(merge);
    return boost ? merged.hotPath(merge, annealing).boost(profile) : profile;
  }

  public List<String> options() {
    List<String> options =
        new ArrayList<>(List.of("-split-functions", "-split-all-cold", "-split-eh"));
    options.add("-reorder-blocks=" + (blocks == BlockOrder.EXT_TSP ? "ext-tsp" : "normal"));
    options.add("-reorder-functions=" + Labels.of(functions));
    passes.forEach(pass -> options.addAll(List.of(pass.options.split(" ", -1))));
    // BOLT takes the option once.
    if (passes.containsAll(Set.of(Pass.CALLS, Pass.SWITCHES))) {
      options.removeIf(option -> option.startsWith("-indirect-call-promotion="));
      options.add("-indirect-call-promotion=all");
    }
    return options;
  }

  @Override
  public String toString() {
    return "merge %s%s, blocks %s, functions %s%s"
        .formatted(
            merge,
            boost ? " with the hot path boosted" : "",
            Labels.of(blocks),
            Labels.of(functions),
            passes.stream().map(pass -> ", " + Labels.of(pass)).collect(Collectors.joining()));
  }
}
