package dev.afina.loops.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.StatementRun;
import dev.afina.frontend.text.Edit;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Refusal;
import dev.afina.transform.Uses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rewrites regions of some programs in one file, and compares what the two files compute. */
final class ProgramBatch implements Callable<List<ProgramBatch.Outcome>> {
  /**
   * What came of one program.
   *
   * @param changes empty if no region of it has a version
   * @param crossesCalls whether one of those regions has a call
   * @param ranTuned whether some run did not fall back on the original
   */
  record Outcome(
      long seed,
      List<String> changes,
      boolean crossesCalls,
      boolean ranTuned,
      Optional<String> fault) {}

  /** One program's regions, as they were rewritten. */
  private record Rewritten(long seed, String text, List<String> changes) {}

  private final List<Long> seeds;
  private final Toolchain toolchain;
  private final Dialect dialect;
  private final ProgramSyntax syntax;

  /** The {@code seeds} must be of one dialect. */
  ProgramBatch(List<Long> seeds, Toolchain toolchain) {
    this.seeds = seeds;
    this.toolchain = toolchain;
    dialect = ProgramGenerator.dialectOf(seeds.getFirst());
    syntax = ProgramSyntax.of(dialect);
  }

  @Override
  public List<Outcome> call() throws IOException, InterruptedException {
    List<Rewritten> programs = new ArrayList<>();
    for (long seed : seeds) {
      programs.add(rewritten(seed));
    }
    return compared(programs);
  }

  private String file(List<Long> members, List<String> units) {
    return syntax.prelude()
        + String.join("", units)
        + syntax.table(members.stream().map(ProgramGenerator::entryOf).toList());
  }

  private Rewritten rewritten(long seed) throws IOException {
    Dice dice = new Dice(~seed);
    String program = ProgramGenerator.generate(seed);
    Path folder = toolchain.newFolder();
    SourceFile file =
        new SourceFile(folder.resolve("program." + dialect.suffix()), syntax.prelude() + program);
    Files.writeString(file.path(), file.text());
    Compilation compilation =
        new Compilation(
            List.of(dialect.compiler()),
            dialect == Dialect.C ? List.of() : List.of("-ffree-line-length-none"),
            folder,
            List.of());
    boolean hasOpenMp = dice.chance(program.contains("omp ") ? 55 : 70);
    SourceUnit unit =
        dialect.frontEnd().read(file, hasOpenMp ? compilation.withOpenMp() : compilation);
    List<Site.Read> taken = new ArrayList<>();
    List<Edit> edits = new ArrayList<>();
    List<String> changes = new ArrayList<>();
    for (Site.Read region : regionsOf(unit, dice)) {
      if (taken.stream()
          .allMatch(other ->
              other.lastLine() < region.origin().line()
                  || region.lastLine() < other.origin().line())) {
        VersionPicker picker = new VersionPicker(dice, Effort.CHOSEN.regionLimit());
        (dice.chance(80) ? picker.pickInLanes(region.nest()) : picker.pick(region.nest()))
            .ifPresent(pick -> {
              taken.add(region);
              edits.add(region.writer().tuned(pick.version(), picker.directives()));
              changes.add(pick.choice() + " " + pick.version().changes());
            });
      }
    }
    String text = Fallbacks.watchMarked(file.edited(edits), dialect);
    return new Rewritten(seed, text.substring(syntax.prelude().length()), changes);
  }

  /** Some stretches of each block, mostly with the callers and the outer blocks first. */
  private static List<Site.Read> regionsOf(SourceUnit unit, Dice dice) {
    List<Site.Read> regions = new ArrayList<>();
    for (StatementRun run : unit.runs().get()) {
      int size = run.members().size();
      for (int tries = 0; tries < 3; tries++) {
        int first = dice.between(0, size - 1);
        try {
          regions.add(run.read(first, dice.chance(60) ? size : dice.between(first + 1, size)));
        } catch (Refusal refusal) {
          assertThat(refusal.reason().id())
              .as("%s in%n%s", refusal.getMessage(), unit.file().text())
              .isNotEqualTo("internal-error");
        }
      }
    }
    regions.sort(Comparator.comparingLong(region -> -Uses.nodes(region.nest().nodes()).count()));
    return dice.chance(85) ? regions : dice.shuffled(regions);
  }

  /** If the file fails as a whole, halves it until the culprit is alone. */
  private List<Outcome> compared(List<Rewritten> programs) throws InterruptedException {
    try {
      return comparedAtOnce(programs);
    } catch (IOException failure) {
      int half = programs.size() / 2;
      return half == 0
          ? List.of(
              outcome(
                  programs.getFirst(), false, Optional.of(String.valueOf(failure.getMessage()))))
          : Stream.concat(
                  compared(programs.subList(0, half)).stream(),
                  compared(programs.subList(half, programs.size())).stream())
              .toList();
    }
  }

  private List<Outcome> comparedAtOnce(List<Rewritten> programs)
      throws IOException, InterruptedException {
    List<Long> members = programs.stream().map(Rewritten::seed).toList();
    String original = file(members, members.stream().map(ProgramGenerator::generate).toList());
    String tuned = file(members, programs.stream().map(Rewritten::text).toList());
    List<String> expected =
        toolchain
            .runPrograms(original, dialect, programs.size(), Toolchain.Build.PLAIN, false)
            .output()
            .lines()
            .toList();
    Map<Integer, String> faults = new HashMap<>();
    Set<String> ranTuned = new HashSet<>();
    int number = (int) (seeds.getFirst() / 2 / seeds.size());
    int turn = number;
    for (Toolchain.Build build : Effort.CHOSEN.builds(Configuration.FIRST, number)) {
      Toolchain.Printed printed =
          toolchain.runPrograms(tuned, dialect, programs.size(), build, turn++ % 3 != 0);
      List<String> actual = printed.output().lines().toList();
      printed.errors().lines().forEach(ranTuned::add);
      IntStream.range(0, programs.size())
          .filter(at -> !actual.get(at).equals(expected.get(at)))
          .forEach(at ->
              faults.put(at, "other bits\n%s\n%s".formatted(expected.get(at), actual.get(at))));
    }
    return IntStream.range(0, programs.size())
        .mapToObj(at ->
            outcome(
                programs.get(at),
                ranTuned.contains(Integer.toString(at)),
                Optional.ofNullable(faults.get(at))))
        .toList();
  }

  private static Outcome outcome(Rewritten program, boolean ranTuned, Optional<String> fault) {
    return new Outcome(
        program.seed(),
        program.changes(),
        program.text().contains("holds copies of"),
        ranTuned && !program.changes().isEmpty(),
        fault.map(problem ->
            "seed %d %s: %s\n%s"
                .formatted(program.seed(), program.changes(), problem, program.text())));
  }
}
