package dev.afina.loops.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.build.Source;
import dev.afina.exec.Digest;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.Language;
import dev.afina.frontend.Site;
import dev.afina.frontend.text.SourceFile;
import dev.afina.loops.FrontEnds;
import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Plan;
import dev.afina.tuner.history.History;
import dev.afina.tuner.history.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class PlanQueueTest {
  private static final Machine MACHINE = new Machine(2, 32, 16, 32 << 10, 512 << 10);
  private static final String PRODUCT =
      """
      double a[999][999], b[999][999], c[999][999];
      void multiply(int n) {
        for (int i = 0; i < n; i++)
          for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++) c[i][j] += a[i][k] * b[k][j];
      }
      """;

  private static final Subject SUBJECT = new Subject(Digest.of(List.of("product.c")), "product");

  @TempDir Path folder;
  private History history;
  private double now;

  @BeforeEach
  void openHistory() {
    history = new History(folder, "here");
  }

  @AfterEach
  void closeHistory() {
    history.close();
  }

  /** All the plans that are proposed, in order, given what the history holds of {@code subject}. */
  private List<String> proposed(Subject subject) throws IOException {
    Path path = Files.writeString(folder.resolve("product.c"), PRODUCT);
    Compilation compilation =
        new Compilation(List.of("gcc"), List.of("-fopenmp"), folder, List.of());
    Source source = new Source(path, new SourceFile(path, PRODUCT), compilation);
    Site.Read site =
        (Site.Read) FrontEnds.of(Language.C).read(source.file(), compilation).sites().getFirst();
    try (Optimizer optimizer = Optimizer.of(site.nest(), Duration.ofMinutes(1))) {
      PlanQueue proposals =
          new PlanQueue(
              new ProbedNest(0, source, site),
              optimizer,
              MACHINE,
              new PlanHistory(history, subject, 1),
              () -> now++,
              _ -> {});
      return Stream.generate(() -> proposals.next(List.of(), false, () -> true))
          .takeWhile(Optional::isPresent)
          .map(candidate -> candidate.orElseThrow().plan().encode())
          .toList();
    }
  }

  @Test
  void aRunGoesOnFromTheHistory() throws IOException {
    List<String> fresh = proposed(SUBJECT);
    assertThat(fresh).hasSizeGreaterThan(3).doesNotHaveDuplicates();
    String winner = fresh.get(2);
    String loser = fresh.getFirst();

    history.recordAttempt(SUBJECT, winner, 3);
    history.recordAttempt(SUBJECT, loser, 1);
    history.recordAttempt(new Subject(Digest.of(List.of()), "product"), "not a plan", 9);
    assertThat(proposed(SUBJECT)).startsWith(winner, fresh.get(1)).hasSameSizeAs(fresh);
  }

  @Test
  void whatPaidOffOnAnotherNestComesFirst() throws IOException {
    List<String> fresh = proposed(SUBJECT);
    Plan quick = Plan.parse(fresh.getLast()).orElseThrow();
    Plan slow = Plan.parse(fresh.getFirst()).orElseThrow();
    PlanHistory other = new PlanHistory(history, new Subject(Digest.of(List.of()), "stencil"), 1);
    other.computed(quick, 0.1);
    other.compiled(quick, 0.2);
    other.tried(quick, 10);
    other.computed(slow, 0.1);
    other.compiled(slow, 30);
    other.tried(slow, 12);
    List<String> learned = proposed(SUBJECT);
    assertThat(learned).startsWith(quick.encode());
    assertThat(learned.indexOf(slow.encode())).isNotIn(0, 1, 2);
  }
}
