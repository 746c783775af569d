package dev.afina.loops.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.Resource;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.cxx.CxxFrontEnd;
import dev.afina.frontend.text.Edit;
import dev.afina.frontend.text.Marker;
import dev.afina.frontend.text.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * As {@link DifferentialTest}, for C++. The property {@code cxxNests} gives the number of nests.
 */
class CxxDifferentialTest {
  private static final int NESTS = Integer.getInteger("cxxNests", 80);
  private static final long FIRST_SEED = Long.getLong("firstSeed", 0);
  private static final int NESTS_PER_FILE = 40;
  private static final String PRELUDE =
      new Resource(CxxDifferentialTest.class, "prelude.hpp").text();
  private static final List<List<String>> BUILDS =
      List.of(
          List.of("-O2", "-march=native", "-fopenmp"),
          List.of(
              "-O0", "-fsanitize=address,signed-integer-overflow", "-fno-sanitize-recover=all"));

  /**
   * {@code verdict} is "changed", "unchanged", or the reason that the outermost loop was not read
   * for.
   */
  private record Outcome(String verdict, boolean ranTuned, Optional<String> fault) {}

  @Test
  void versionsGiveTheOriginalsBits(@TempDir Path folder) throws Exception {
    Toolchain toolchain = new Toolchain(folder);
    List<Callable<List<Outcome>>> batches =
        LongStream.range(FIRST_SEED, FIRST_SEED + NESTS)
            .boxed()
            .gather(Gatherers.windowFixed(NESTS_PER_FILE))
            .<Callable<List<Outcome>>>map(seeds -> () -> outcomesOf(seeds, toolchain))
            .toList();
    List<Outcome> outcomes = new ArrayList<>();
    try (ExecutorService workers =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors())) {
      for (Future<List<Outcome>> batch : workers.invokeAll(batches)) {
        outcomes.addAll(batch.get());
      }
    }
    List<String> faults = outcomes.stream().flatMap(outcome -> outcome.fault().stream()).toList();
    Map<String, Long> verdicts =
        outcomes.stream().collect(Collectors.groupingBy(Outcome::verdict, Collectors.counting()));
    long ranTuned = outcomes.stream().filter(Outcome::ranTuned).count();
    System.out.printf(
        "%d C++ nests: %s, %d ran tuned; %d faults%n", NESTS, verdicts, ranTuned, faults.size());

    assertThat(faults).withFailMessage(() -> String.join("\n", faults)).isEmpty();
    assertThat(verdicts).doesNotContainKey("internal-error");
    assertThat(ranTuned).isGreaterThan(NESTS / 5);
  }

  private static List<Outcome> outcomesOf(List<Long> seeds, Toolchain toolchain)
      throws IOException, InterruptedException {
    List<String> programs = seeds.stream().map(CxxNestGenerator::generate).toList();
    String text =
        PRELUDE
            + programs.stream().collect(Collectors.joining("// next\n", "// next\n", "// next\n"))
            + seeds.stream()
                .map(seed -> "run(%1$d, case%1$d);\n".formatted(seed))
                .collect(Collectors.joining("", "int main() {\n", "}\n"));
    Path path = Files.writeString(toolchain.newFolder().resolve("nests.cpp"), text);
    SourceUnit unit =
        new CxxFrontEnd()
            .read(
                new SourceFile(path, text),
                new Compilation(
                    List.of("g++"), List.of("-std=c++20"), path.getParent(), List.of()));
    List<Site> sites =
        unit.sites().subList(unit.sites().size() - seeds.size(), unit.sites().size());
    List<Edit> edits = new ArrayList<>();
    Map<Integer, String> verdicts = new HashMap<>();
    for (int at = 0; at < seeds.size(); at++) {
      Site site = sites.get(at);
      boolean changed = rewrite(site, new Dice(~seeds.get(at)), edits);
      verdicts.put(
          at,
          site instanceof Site.Unread unread
              ? unread.reason().id()
              : changed ? "changed" : "unchanged");
    }
    String tuned =
        unit.file().edited(edits).replace("/* " + Marker.ORIGINAL.text() + " */", "fallbacks++;");
    List<String> expected = toolchain.runCxx(text, List.of()).output().lines().toList();
    Toolchain.Printed printed =
        toolchain.runCxx(
            tuned, BUILDS.get((int) (seeds.getFirst() / NESTS_PER_FILE % BUILDS.size())));
    List<String> actual = printed.output().lines().toList();
    Set<String> withoutFallback = printed.errors().lines().collect(Collectors.toSet());
    String[] parts = tuned.split("// next\n", -1);
    return IntStream.range(0, seeds.size())
        .mapToObj(at ->
            new Outcome(
                verdicts.get(at),
                parts[at + 1].contains(Marker.TUNED.text())
                    && withoutFallback.contains(seeds.get(at).toString()),
                Optional.of("seed " + seeds.get(at) + " gives other bits:\n" + parts[at + 1])
                    .filter(_ -> !actual.get(at).equals(expected.get(at)))))
        .toList();
  }

  /** Rewrites the loop, or else those inside it. Returns whether it has rewritten the loop. */
  private static boolean rewrite(Site site, Dice dice, List<Edit> edits) {
    VersionPicker picker = new VersionPicker(dice, Effort.CHOSEN.regionLimit());
    if (site instanceof Site.Read read) {
      Optional<VersionPicker.Pick> pick =
          dice.chance(40)
              ? picker.pickInLanes(read.nest()).or(() -> picker.pick(read.nest()))
              : picker.pick(read.nest()).or(() -> picker.pickInLanes(read.nest()));
      if (pick.isPresent()) {
        edits.add(read.writer().tuned(pick.get().version(), picker.directives()));
        return true;
      }
    }
    site.inner().forEach(inner -> rewrite(inner, dice, edits));
    return false;
  }
}
