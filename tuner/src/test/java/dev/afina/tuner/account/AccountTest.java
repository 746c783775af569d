package dev.afina.tuner.account;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.exec.profile.Category;
import dev.afina.exec.profile.Frame;
import dev.afina.exec.profile.Profile;
import dev.afina.exec.profile.Sample;
import dev.afina.exec.trial.Configuration;
import dev.afina.tuner.Remark;
import dev.afina.tuner.Tuning;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.Conclusion;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class AccountTest {
  private static final String SOLVER =
      """
      static void invert(double *m) {
        m[0] = 1 / m[0];
      }
      void solve(void) {
        for (int i = 0; i < n; i++)
          invert(a[i]);
      }
      void smooth(void) {
        for (int i = 0; i < n; i++)
          b[i] = pow(c[i], e);
        while (k--)
          d += k;
      }
      """;
  private static final Conclusion NOTHING = Conclusion.without(Verdict.NOTHING_TO_TRY, "no loop");

  private Path root;
  private Path solver;

  @BeforeEach
  void write(@TempDir Path folder) throws IOException {
    root = folder;
    solver = Files.writeString(root.resolve("solver.c"), SOLVER);
  }

  /** Each frame is a procedure, and perhaps its file and its line. */
  private Sample sample(Category category, double share, String... frames) {
    return new Sample(
        category,
        Stream.of(frames)
            .map(frame -> frame.split(" ", -1))
            .map(it ->
                it.length == 1
                    ? new Frame(it[0], "", 0)
                    : new Frame(it[0], root.resolve(it[1]).toString(), Integer.parseInt(it[2])))
            .toList(),
        share);
  }

  private static Profile profile(Sample... samples) {
    return new Profile(2, 1, 1, List.of(samples));
  }

  private Optional<Account> account(
      Conclusion whole, Configuration winner, Profile before, Profile after, Remark... remarks) {
    return Account.of(
        new Tuning(
            List.of(),
            whole,
            winner,
            Optional.empty(),
            true,
            OptionalInt.empty(),
            before,
            after,
            List.of(remarks)),
        new Sources(root, root, Map.of(solver, solver), Set.of(solver)));
  }

  private Account withoutGain(Profile before, Remark... remarks) {
    return account(NOTHING, Configuration.ORIGINAL, before, Profile.NONE, remarks).orElseThrow();
  }

  @Test
  void withoutAGainEachPartOfTheRunIsExplainedCostliestFirst() {
    Account account =
        withoutGain(
            profile(
                sample(Category.PROGRAM, 0.155, "smooth solver.c 10"),
                sample(Category.PROGRAM, 0.385, "invert solver.c 2", "solve solver.c 6"),
                sample(Category.MATH_LIBRARY, 0.125, "pow", "smooth solver.c 10"),
                sample(Category.PROGRAM, 0.025, "smooth solver.c 12"),
                sample(Category.PROGRAM, 0.11, "at /usr/include/vector 9", "Mesh::move mesh.cc 4"),
                sample(Category.PROGRAM, 0.09, "parse input.c 7"),
                sample(Category.KERNEL, 0.07),
                sample(Category.WAITING, 0.04)),
            new Remark(Remark.Kind.BLOCKED, solver, 5, 6, "call", "it calls invert", "Inline it."),
            new Remark(Remark.Kind.LOST, solver, 9, 10, "no-gain", "none of 9 was faster", ""));

    assertThat(AccountLines.of(account).stream().filter(line -> !line.startsWith(" ".repeat(9))))
        .containsExactly(
            "Where the original's 2.00 s go:",
            "  39%  invert (solver.c)",
            "       straight-line code, called from the loop at solver.c:5",
            "       blocked at solver.c:5: it calls invert",
            "  18%  smooth (solver.c)",
            "       lost at solver.c:9: none of 9 was faster",
            "       not in a loop that Afina tried",
            "  12%  the math library",
            "       in pow, called from the loop at solver.c:9",
            "  11%  Mesh::move (mesh.cc)",
            "       in a file that is not among the `sources`",
            "   9%  parse (input.c)",
            "       in a file that is not among the `sources`",
            "   7%  the kernel",
            "       system calls and page faults",
            "   4%  the rest");
    assertThat(AccountLines.of(account)).contains("         Inline it.");
    JsonNode json = new ObjectMapper().valueToTree(account);
    assertThat(json.has("after")).isFalse();
    assertThat(json.at("/account/0/notes/1/id").asText()).isEqualTo("call");
    assertThat(json.at("/before/loops/1/share").asDouble()).isCloseTo(0.28, within(1e-9));
    assertThat(json.at("/before/lines/0/seconds").asDouble()).isCloseTo(0.77, within(1e-9));
  }

  @Test
  void aWinnersLoopsAreFoundAtTheOriginalsLines() {
    String tuned = SOLVER.replace("void solve(void) {\n", "void solve(void) {\n1\n2\n3\n");
    Conclusion won =
        new Conclusion(
            Verdict.FASTER,
            new Speedup(2, 1.9, 2.1),
            "",
            null,
            null,
            NOTHING.samples(),
            NOTHING.usage(),
            List.of());
    Account account =
        account(
                won,
                Configuration.ORIGINAL.withSources(Map.of(solver, tuned)),
                profile(
                    sample(Category.PROGRAM, 0.5, "invert solver.c 2", "solve solver.c 6"),
                    sample(Category.PROGRAM, 0.3, "smooth solver.c 10"),
                    sample(Category.MALLOC, 0.2, "free", "smooth solver.c 12")),
                profile(
                    sample(Category.PROGRAM, 0.4, "solve solver.c 6"),
                    sample(Category.PROGRAM, 0.6, "smooth solver.c 13")),
                new Remark(Remark.Kind.WON, solver, 5, 6, "won", "vectorized", ""),
                new Remark(Remark.Kind.LOST, solver, 9, 10, "no-gain", "none was faster", ""))
            .orElseThrow();

    assertThat(AccountLines.of(account))
        .containsExactly(
            "Where the original's 2.00 s go:",
            "  50%  invert (solver.c), from 1.000 s to 0.000 s",
            "       won at solver.c:5: vectorized",
            "  30%  smooth (solver.c), from 0.600 s to 0.600 s",
            "       lost at solver.c:9: none was faster",
            "  20%  malloc, from 0.400 s to 0.000 s",
            "       in free, called from smooth");
    assertThat(Optional.ofNullable(account.after()).orElseThrow().loops())
        .containsExactly(
            new Breakdown.Loop("solver.c", 9, 10, 0.6, 0.6),
            new Breakdown.Loop("solver.c", 5, 6, 0.4, 0.4));
  }

  @Test
  void aFlatProfileIsListedUpTo95PercentAndPrintedUpToEight() {
    Account account =
        withoutGain(
            profile(
                Stream.iterate(0, index -> index + 1)
                    .limit(40)
                    .map(index -> sample(Category.PROGRAM, 0.025, "f" + index))
                    .toArray(Sample[]::new)));
    assertThat(account.entries()).hasSize(38);
    assertThat(account.rest()).isCloseTo(0.05, within(1e-9));
    assertThat(AccountLines.of(account))
        .containsOnlyOnce("         " + Cause.NO_LINES.advice())
        .endsWith("  80%  the rest");
  }

  @Test
  void thereIsNoAccountWithoutAProfile() {
    assertThat(account(NOTHING, Configuration.ORIGINAL, Profile.NONE, Profile.NONE)).isEmpty();
  }
}
