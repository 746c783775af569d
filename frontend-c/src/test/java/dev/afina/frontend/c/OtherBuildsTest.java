package dev.afina.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.exec.Resource;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.CompilerQuery;
import dev.afina.frontend.Directives;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Refusal;
import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Request;
import dev.afina.refactor.Hoist;
import dev.afina.refactor.Interchange;
import dev.afina.refactor.Parallelize;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.Reverse;
import dev.afina.refactor.Unroll;
import dev.afina.refactor.UnrollFully;
import dev.afina.refactor.optimize.FileOptimizer;
import dev.afina.refactor.optimize.LoopAtLine;
import dev.afina.refactor.source.LoopRefactorer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Code that was rewritten for one build gives the original's results in another. */
class OtherBuildsTest {
  private static final String MARK = "/* here */";
  private static final String PROGRAM =
      """
      #include <stdio.h>
      static double a[9][9], b[9][9];
      static void fill(void) {
        for (int k = 0; k < 81; k++) a[k / 9][k %% 9] = 1.0 / (3 + k), b[k / 9][k %% 9] = 1.0 / (7 + k %% 13);
      }
      %s
      int main(void) {
        fill();
        run();
        for (int k = 0; k < 81; k++) printf("%%a\\n", a[k / 9][k %% 9]);
      }
      """;
  private static final Map<String, Refactoring> REFACTORINGS =
      Map.of(
          "hoist", new Hoist(),
          "interchange", new Interchange(List.of()),
          "parallelize", new Parallelize(),
          "reverse", new Reverse(),
          "unroll", new Unroll(2),
          "unroll-fully", new UnrollFully());

  @TempDir Path folder;

  /** The resource explains the parts. */
  record Case(
      String name,
      String change,
      List<String> otherFlags,
      String outcome,
      List<String> flags,
      List<String> files) {
    static Case of(String text) {
      String[] parts = text.split("\n", 2);
      String[] head = parts[0].split(" \\| ", -1);
      return new Case(
          head[0],
          head[1],
          List.of(head[2].split(" ", -1)),
          head[3],
          List.of(("-fopenmp " + (head.length > 4 ? head[4] : "")).strip().split(" ", -1)),
          List.of(parts[1].split("(?m)^-- ", -1)));
    }

    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Case> cases() {
    String text = new Resource(OtherBuildsTest.class, "other-builds.txt").text();
    return Stream.of(text.split("(?m)^== ", -1)).skip(1).map(Case::of);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void bothBuildsKeepTheirResults(Case given) throws Exception {
    for (String header : given.files().subList(1, given.files().size())) {
      String[] parts = header.split("\n", 2);
      Files.createDirectories(folder.resolve(parts[0]).getParent());
      Files.writeString(folder.resolve(parts[0]), parts[1]);
    }
    String original = PROGRAM.formatted(given.files().getFirst());
    if (!given.outcome().endsWith("tested")) {
      assertThatThrownBy(() -> rewritten(original, given))
          .isInstanceOfSatisfying(
              Refusal.class,
              refusal -> assertThat(refusal.reason().id()).isEqualTo(given.outcome()));
      return;
    }
    String rewritten = rewritten(original, given);
    List<String> other =
        Stream.concat(given.flags().stream(), given.otherFlags().stream()).toList();
    boolean isTested = given.outcome().equals("tested");
    String traced = isTested ? withTrace(rewritten) : rewritten;

    assertThat(rewritten).isNotEqualTo(original);
    assertThat(
            rewritten
                .lines()
                .anyMatch(line -> line.startsWith("#if") && !original.contains(line + "\n")))
        .as(rewritten)
        .isEqualTo(isTested);
    assertThat(output(traced, given.flags()))
        .as(rewritten)
        .isEqualTo(output(original, given.flags()));
    String otherOutput = output(traced, other);
    assertThat(otherOutput.contains("original\n")).as(rewritten).isEqualTo(isTested);
    assertThat(otherOutput.replace("original\n", ""))
        .as(rewritten)
        .isEqualTo(output(original, other));
    if (given.change().equals("optimize")) {
      assertThat(new SourceFile(folder.resolve("sample.c"), rewritten).text()).isEqualTo(original);
    }
  }

  @Test
  void aSecondRefactoringStandsUnderTheTestOfTheFirst() {
    Case given =
        cases()
            .filter(one -> one.name().equals("macro whose name is pasted"))
            .findFirst()
            .orElseThrow();
    String twice = rewritten(rewritten(PROGRAM.formatted(given.files().getFirst()), given), given);

    assertThat(twice).containsOnlyOnce("#if !defined(MIRROR)");
  }

  @Test
  void oneTestServesEachInclusionOfATemplate() throws Exception {
    Files.writeString(
        folder.resolve("type.h"),
        """
        #undef BASE
        #undef ROW
        #if defined(BASE_FLOAT)
        #define BASE float
        #elif defined(BASE_DOUBLE)
        #define BASE double
        #endif
        #ifdef MIRROR
        #define ROW(i) (8 - (i))
        #else
        #define ROW(i) (i)
        #endif
        """);
    String template =
        """
        static void NAME(BASE *x) {
          for (int i = 0; i < 9; i++) /* here */
            x[i] += x[ROW(i)];
        }
        """;
    String program =
        PROGRAM.formatted(
            """
            #define BASE_DOUBLE
            #define NAME wide
            #include "type.h"
            #include "add.h"
            #undef BASE_DOUBLE
            #undef NAME
            #define BASE_FLOAT
            #define NAME narrow
            #include "type.h"
            #include "add.h"
            static void run(void) { wide(a[0]); narrow((float[9]){1}); }
            """);
    Path header = Files.writeString(folder.resolve("add.h"), template);
    String expected = output(program, List.of());
    String expectedMirrored = output(program, List.of("-DMIRROR"));
    Compilation compilation = new Compilation(List.of("gcc"), List.of(), folder, List.of());
    SourceUnit unit = new CFrontEnd().read(new SourceFile(header, template), compilation);

    Files.writeString(header, withTrace(new CSource(unit).refactored(new Reverse())));

    assertThat(output(program, List.of())).isEqualTo(expected);
    assertThat(output(program, List.of("-DMIRROR")))
        .isEqualTo("original\noriginal\n" + expectedMirrored);
  }

  /** Makes the original loop, which is the last copy, say that it runs. */
  private static String withTrace(String rewritten) {
    int line = rewritten.lastIndexOf('\n', rewritten.lastIndexOf(MARK)) + 1;
    return rewritten.substring(0, line) + "puts(\"original\");\n" + rewritten.substring(line);
  }

  private String rewritten(String text, Case given) {
    SourceUnit unit = CSource.in(folder, text, given.flags().toArray(String[]::new)).unit();
    Site site = LoopAtLine.find(unit, (int) text.substring(0, text.indexOf(MARK)).lines().count());
    if (given.change().equals("optimize")) {
      Request request =
          new Request(
              Set.of(Request.Option.INTRA_TILE, Request.Option.PARALLEL), OptionalInt.of(4));
      return new FileOptimizer(
              request, new Machine(2, 32, 16, 32 << 10, 512 << 10), Directives.OPEN_MP)
          .optimize(unit.file(), List.of(site))
          .stored();
    }
    try (LoopRefactorer refactorer = new LoopRefactorer(unit, site)) {
      return unit.file()
          .edited(
              refactorer.apply(Objects.requireNonNull(REFACTORINGS.get(given.change()))).edits());
    }
  }

  private String output(String text, List<String> flags) throws Exception {
    Files.writeString(folder.resolve("sample.c"), text);
    String build = "gcc -Wall -Wextra -Wundef -Werror sample.c -o sample \"$@\" -lm && ./sample";
    List<String> command =
        Stream.concat(Stream.of("sh", "-c", build, "sh"), flags.stream()).toList();
    CompilerQuery run = CompilerQuery.ask(command, folder, "", StandardCharsets.UTF_8);
    assertThat(run.succeeded()).as("%s%n%s%s", flags, text, run.errors()).isTrue();
    return run.output();
  }
}
