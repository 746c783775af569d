package dev.afina.loops.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.Directives;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.StatementRun;
import dev.afina.frontend.text.Edit;
import dev.afina.frontend.text.SourceFile;
import dev.afina.loops.liveness.GlobalLiveness;
import dev.afina.loops.liveness.Region;
import dev.afina.transform.program.CallGraph;
import dev.afina.transform.program.LiveSections;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Programs print the same once the stores that they never read are gone. The property {@code
 * programs} gives their number.
 */
class DeadStoresDifferentialTest {
  private static final int PROGRAMS = Integer.getInteger("programs", 60);
  private static final long FIRST_SEED = Long.getLong("firstSeed", 0);
  private static final List<String> SIZES = List.of("1 9", "2 7", "3 5", "5 4", "9 2", "17 13");

  private record Outcome(Dialect dialect, List<String> changes, Optional<String> fault) {}

  @Test
  void whatIsDroppedIsNeverRead(@TempDir Path folder) throws Exception {
    Toolchain toolchain = new Toolchain(folder);
    List<Outcome> outcomes = new ArrayList<>();
    try (ExecutorService workers =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors())) {
      for (Future<Outcome> future :
          workers.invokeAll(
              LongStream.range(FIRST_SEED, FIRST_SEED + PROGRAMS)
                  .<Callable<Outcome>>mapToObj(seed -> () -> outcome(seed, toolchain))
                  .toList())) {
        outcomes.add(future.get());
      }
    }
    List<String> faults = outcomes.stream().flatMap(outcome -> outcome.fault().stream()).toList();
    System.out.printf(
        "%d programs: %d changed, %d dropped stores; %d faults%n",
        PROGRAMS,
        outcomes.stream().filter(outcome -> !outcome.changes().isEmpty()).count(),
        outcomes.stream()
            .filter(outcome -> outcome.changes().toString().contains("contracted"))
            .count(),
        faults.size());

    assertThat(faults).withFailMessage(() -> faults.getFirst()).isEmpty();
    for (Dialect dialect : List.of(Dialect.C, Dialect.FREE_FORM)) {
      assertThat(
              outcomes.stream()
                  .filter(outcome -> outcome.dialect() == dialect)
                  .flatMap(outcome -> outcome.changes().stream()))
          .as("changes in %s", dialect)
          .anyMatch(change -> change.matches("contracted \\w"))
          .anyMatch(change -> change.endsWith("to a few rows"));
    }
  }

  private static Outcome outcome(long seed, Toolchain toolchain) throws Exception {
    Dialect dialect = ProgramGenerator.dialectOf(seed);
    Path folder = toolchain.newFolder();
    SourceFile file =
        new SourceFile(
            folder.resolve("program." + dialect.suffix()), ScratchProgramGenerator.generate(seed));
    Files.writeString(file.path(), file.text());
    SourceUnit unit =
        dialect
            .frontEnd()
            .read(file, new Compilation(List.of(dialect.compiler()), List.of(), folder, List.of()));
    List<String> changes = new ArrayList<>();
    String tuned = file.edited(edits(unit, new Dice(~seed), changes));
    if (changes.isEmpty()) {
      return new Outcome(dialect, changes, Optional.empty());
    }
    Optional<String> fault;
    try {
      fault =
          Optional.of("other bits")
              .filter(_ ->
                  !outputs(toolchain, file.text(), dialect)
                      .equals(outputs(toolchain, tuned, dialect)));
    } catch (AssertionError failure) {
      fault = Optional.of(failure.getMessage());
    }
    return new Outcome(
        dialect,
        changes,
        fault.map(problem -> "seed %d %s: %s\n%s".formatted(seed, changes, problem, tuned)));
  }

  private static List<String> outputs(Toolchain toolchain, String text, Dialect dialect) {
    try {
      return toolchain.runWhole(text, dialect, SIZES);
    } catch (IOException | InterruptedException failure) {
      throw new AssertionError(failure.getMessage(), failure);
    }
  }

  /** The regions are the solvers, each of which begins with a call. */
  private static List<Edit> edits(SourceUnit unit, Dice dice, List<String> changes)
      throws IOException {
    List<StatementRun> runs = unit.runs().get();
    List<String> lines = unit.file().text().lines().toList();
    List<Region> regions = new ArrayList<>();
    for (StatementRun run : runs) {
      List<StatementRun.Member> members = run.members();
      for (int first = 0; first < members.size(); first++) {
        if (lines.get(members.get(first).origin().line() - 1).contains("fill")) {
          regions.add(
              Region.of(
                  unit.file().path(), run.read(first, members.size()), run, first, members.size()));
        }
      }
    }
    GlobalLiveness liveness =
        new GlobalLiveness(
            new CallGraph(
                Map.of(unit.file().path(), unit.outline().get().orElseThrow()), _ -> false),
            regions,
            _ -> runs);
    List<Edit> edits = new ArrayList<>();
    for (Region region : regions) {
      LiveSections live = liveness.of(region, GlobalLiveness.scratchArraysOf(region));
      new VersionPicker(dice, Effort.CHOSEN.regionLimit())
          .pickDroppingStores(region.site().nest(), live)
          .ifPresent(pick -> {
            edits.add(region.site().writer().tuned(pick.version(), Directives.COMPILER_HINTS));
            changes.addAll(pick.version().changes());
          });
    }
    return edits;
  }
}
