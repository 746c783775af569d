package dev.afina.loops.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.build.Source;
import dev.afina.exec.profile.Category;
import dev.afina.exec.profile.Frame;
import dev.afina.exec.profile.Profile;
import dev.afina.exec.profile.Sample;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.Site;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class SampledLoopsTest {
  private static final Source MAIN = source("/main.c");
  private static final Source COLD = source("/cold.c");

  private static Source source(String name) {
    Path path = Path.of(name);
    return new Source(
        path,
        new SourceFile(path, ""),
        new Compilation(List.of("gcc"), List.of(), Path.of("/"), List.of()));
  }

  private static Sample sample(double share, int... innermostFirst) {
    return new Sample(
        Category.PROGRAM,
        IntStream.of(innermostFirst).mapToObj(line -> new Frame("f", "/main.c", line)).toList(),
        share);
  }

  private static SampledLoops of(Sample... samples) {
    return new SampledLoops(new Profile(1, 1, 1, List.of(samples)));
  }

  private static HotLoop loop(int first, int last) {
    Origin origin = new Origin("/main.c", first, 1);
    return new HotLoop(
        MAIN, new Site.Unread(origin, new Reason(origin, "", ""), last, List.of()), 0);
  }

  @Test
  void aFileWithoutSamplesIsColdOnlyIfTheProgramHasItsLines() {
    Sample stripped = new Sample(Category.PROGRAM, List.of(new Frame("g", "", 0)), 0.5);

    assertThat(of(sample(1, 5)).ranks()).accepts(MAIN, COLD);
    assertThat(of(sample(0.5, 5), stripped).ranks()).accepts(MAIN).rejects(COLD);
    assertThat(of().ranks()).rejects(MAIN, COLD);
  }

  @Test
  void aSampleCountsForTheOutermostOpenNestOrElseTheInnermostBlockedOne() {
    HotLoop timeSteps = loop(10, 19);
    HotLoop solver = loop(20, 29);
    HotLoop caller = loop(30, 39);
    HotLoop callee = loop(40, 49);

    ToDoubleFunction<HotLoop> own =
        of(sample(0.5, 25, 15), sample(0.25, 45, 35, 16), sample(0.125, 17))
            .ownShares(List.of(callee, caller), List.of(timeSteps, solver));

    assertThat(Stream.of(timeSteps, solver, caller, callee).mapToDouble(own))
        .containsExactly(0.125, 0.5, 0.25, 0.0);
  }
}
