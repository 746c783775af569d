package dev.afina.cli.speculate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.afina.cli.Shell;
import dev.afina.cli.jit.Jdk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A version that differs from the program's own bytecode is found out and dropped. */
final class WrongVersionsIT {
  /** In {@code «right|wrong»}, the program has the first, and its versions the second. */
  private static final Pattern CHOICE = Pattern.compile("«(.*?)\\|(.*?)»");

  private static final String FAULTS =
      """
      import java.util.*;

      public class Main {
        static final int N = 40;

        static double element(double[][] a, double[][] b) {
          for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) a[i][j] += b[i][j] * «1.5|1.5000001»;
          return 0;
        }
        static double local(double[][] a, double[][] b) {
          double last = 0;
          for (int i = 0; i < N; i++) { for (int j = 0; j < N; j++) a[i][j] += 1; last = b[i][«1|2»]; }
          return last;
        }
        static double zero(double[][] a, double[][] b) {
          for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) a[i][j] = «0.0|-0.0» * b[i][j];
          return 0;
        }
        static double stray(double[][] a, double[][] b) {
          for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) { a[i][j] += b[i][j]; «|b[i][N] = 7;» }
          return 0;
        }
        static double omitted(double[][] a, double[][] b) {
          for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) { a[i][j] += b[i][j]; «b[i][N] = 7;|» }
          return 0;
        }
        static double endless(double[][] a, double[][] b) {
          for (int i = 0; i < N; i++)
            for (int j = 0; j < N; j++) {
              int step = (int) b[i][j] + «1|0»;
              for (int k = 0; k < 3; k += step) a[i][j] += 1;
            }
          return 0;
        }
        static double trivialAtFirst(double[][] a, double[][] b) {
          for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) a[i][j] += b[i][j] * «2|3»;
          return 0;
        }
        static double right(double[][] a, double[][] b) {
          for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) a[i][j] += Math.sqrt(b[i][j] - 0.5);
          return 0;
        }
        static void repeated(double[][] a, double[][] b) {
          for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) a[i][j] = b[i][j];
        }
        static double[][] grid() {
          double[][] grid = new double[N][N + 1];
          Random random = new Random(1);
          for (double[] row : grid) Arrays.setAll(row, j -> random.nextDouble());
          return grid;
        }
        static void show(java.util.function.ToDoubleBiFunction<double[][], double[][]> nest) {
          double[][] a = grid(), b = grid();
          System.out.println(nest.applyAsDouble(a, b) + " " + Arrays.deepHashCode(new Object[] {a, b}));
        }
        public static void main(String[] arguments) {
          for (int round = 0; round < 30; round++) trivialAtFirst(grid(), new double[N][N]);
          show(Main::trivialAtFirst);
          show(Main::element); show(Main::local); show(Main::zero); show(Main::stray); show(Main::omitted);
          for (int round = 0; round < 5; round++) show(Main::right);
          for (int round = 0; round < 10; round++) repeated(grid(), grid());
          show(Main::endless);
        }
      }
      """;

  /** The second thread writes the odd elements, and the nest the even ones. */
  private static final String NEIGHBOURS =
      """
      import java.util.*;

      public class Main {
        static volatile boolean done;

        static void right(long[][] a, int round) {
          for (int i = 0; i < 200; i++) for (int j = 0; j < 200; j++) a[i][2 * j] += i * round + j;
        }
        static void wrong(long[][] a, int round) {
          for (int i = 0; i < 200; i++) for (int j = 0; j < 200; j++) a[i][2 * j] «+|-»= i * round + j;
        }
        static void bump(long[] row) { for (int j = 1; j < row.length; j += 2) row[j]++; }
        public static void main(String[] arguments) throws Exception {
          long[][] a = new long[200][400];
          long[] sweeps = {0};
          Thread other = new Thread(() -> { for (; !done; sweeps[0]++) Arrays.stream(a).forEach(Main::bump); });
          other.start();
          for (int round = 0; round < 20; round++) { right(a, round); wrong(a, round); Thread.yield(); }
          done = true;
          other.join();
          Arrays.stream(a).forEach(row -> Arrays.setAll(row, j -> row[j] - j % 2 * sweeps[0]));
          System.out.println(Arrays.deepHashCode(a));
        }
      }
      """;

  /**
   * Once the agent has a version, it multiplies by each of its arguments in turn. The versions are
   * wrong only for a large one, and they win since the original wastes time.
   */
  private static final String PRODUCT =
      """
      import java.util.*;

      public class Main {
        static void product(double[][] a, double[][] c, double scale) {
          for (int i = 0; i < c.length; i++)
            for (int j = 0; j < c.length; j++)
              for (int k = 0; k < c.length; k++)
                c[i][j] += Math.min(scale, «99|9») * a[k][i] * a[k][j] «+ 0 * Math.tanh(Math.cbrt(k))|»;
        }
        static int round(double scale) {
          double[][] a = new double[50][50], c = new double[50][50];
          for (double[] row : a) Arrays.setAll(row, j -> 1.0 / (j + 1));
          product(a, c, scale);
          return Arrays.deepHashCode(c);
        }
        static boolean has(String thread) {
          return Thread.getAllStackTraces().keySet().stream().anyMatch(it -> it.getName().equals(thread));
        }
        public static void main(String[] scales) {
          Set<Integer> results = new TreeSet<>();
          do results.add(round(Double.parseDouble(scales[0]))); while (has("afina-broker") && !has("afina-worker"));
          for (String scale : scales)
            for (int more = 0; more < 300; more++) results.add(round(Double.parseDouble(scale)));
          System.out.println(results);
        }
      }
      """;

  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary);
  }

  @Test
  void eachKindOfDifferenceIsFoundBeforeItDoesHarm() throws Exception {
    build(FAULTS);
    Speculated speculated = run("rehearse=true;plans=1");

    assertThat(speculated.run()).isEqualTo(speculated.plain());
    Map.of(
            "element", "in an array",
            "local", "in a local variable",
            "zero", "in an array",
            "stray", "in an array",
            "omitted", "in an array",
            "endless", "did not end",
            "trivialAtFirst", "in an array")
        .forEach((method, reason) ->
            assertThat(speculated.versions(method))
                .as(method)
                .anyMatch(version -> version.get("dropped").asText().contains(reason)));
    assertThat(speculated.misses("trivialAtFirst", "inconclusive")).isGreaterThan(6);
    assertThat(speculated.dropped()).doesNotContain("Main.right");
    assertThat(List.of("right", "repeated"))
        .allMatch(method -> speculated.chunks(method) > checks(speculated, method));
    assertThat(shell.read("speculation.txt")).contains("dropped: it did not end");
    shell.afinaInProcess("report", "--out", ".");
    assertThat(shell.read("report.html")).contains("dropped: it did not end");
  }

  @Test
  void anotherThreadsWritesAreNeitherLostNorTakenForAFault() throws Exception {
    build(NEIGHBOURS);
    Speculated speculated = run("rehearse=true;plans=1");

    assertThat(speculated.run()).isEqualTo(speculated.plain());
    assertThat(speculated.dropped()).containsExactly("Main.wrong");
  }

  @Test
  void aRememberedWinnerIsCheckedAndForgotten() throws Exception {
    build(PRODUCT);
    run("plans=1", "1").faultless();
    Path memory = shell.scratch().resolve("home/speculation");
    assertThat(memory).isNotEmptyDirectory();

    Speculated speculated = run("plans=1", "20");

    assertThat(speculated.run()).isEqualTo(speculated.plain());
    assertThat(outermost(speculated).get("remembered").asBoolean()).isTrue();
    assertThat(speculated.dropped()).containsExactly("Main.product");
    assertThat(outermost(speculated).at("/versions/0/leads").asBoolean()).isTrue();
    assertThat(outermost(run("plans=1", "20")).get("remembered").asBoolean()).isFalse();
  }

  @Test
  void aTrustedVersionIsCheckedAgainAndItsFailureIsTold() throws Exception {
    build(PRODUCT.replace("more < 300", "more < 3"));
    Speculated speculated = run("rehearse=true;plans=1", "1", "20");

    assertThat(speculated.dropped()).containsExactly("Main.product");
    assertThat(speculated.run().err()).contains("may be wrong", "Main.product", "[wrong-version]");
  }

  /** The loops inside it get versions of their own if the scheduler is slow. */
  private static JsonNode outermost(Speculated speculated) {
    return speculated
        .report()
        .get("nests")
        .valueStream()
        .filter(nest -> nest.get("method").asText().equals("Main.product"))
        .min(Comparator.comparingInt(nest -> nest.get("line").asInt()))
        .orElseThrow();
  }

  private static long checks(Speculated speculated, String method) {
    return speculated.versions(method).stream()
        .map(version -> version.get("checks"))
        .mapToLong(JsonNode::asLong)
        .sum();
  }

  private void build(String source) throws Exception {
    UnaryOperator<String> with = side -> CHOICE.matcher(source).replaceAll(side);
    Jdk.build(shell, with.apply("$1"));
    Jdk.build(shell.in("wrong"), with.apply("$2"));
    Path launcher =
        shell.write(
            "launcher",
            "#!/bin/sh\nexec '%s' -cp '%s' %s '%s' wrong/classes/Main.class\n"
                .formatted(
                    Jdk.JDK_25.java(shell),
                    System.getProperty("java.class.path"),
                    WrongScheduler.class.getName(),
                    Shell.LAUNCHER));
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
  }

  private Speculated run(String options, String... arguments) throws Exception {
    List<String> words = new ArrayList<>(List.of("-jar", "app.jar"));
    words.addAll(List.of(arguments));
    return Speculated.of(shell, Jdk.JDK_25, "launcher=./launcher;" + options, words);
  }
}
