package dev.afina.cli.jit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.bytecode.MethodId;
import dev.afina.cli.Finished;
import dev.afina.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The agent in real JVMs. */
final class AgentIT {
  private static final String PROGRAM =
      """
      import java.util.*;

      public class Main {
        int size = 3;
        int size() { return size; }
        static long mix(long x, double y) { return x * 31 + (long) y; }
        static void pause(int milliseconds) {
          try { Thread.sleep(milliseconds); } catch (InterruptedException e) { throw new Error(e); }
        }
        static void fail() { pause(30); throw new IllegalStateException(); }
        static void survive() { try { fail(); } catch (IllegalStateException e) { pause(30); } }
        static int descend(int depth) { pause(10); return depth == 0 ? 0 : 1 + descend(depth - 1); }
        static int overflow(int depth) { return 1 + overflow(depth + 1); }

        public static void main(String[] arguments) throws Exception {
          List<Thread> threads = new ArrayList<>();
          for (int t = 0; t < 4; t++) {
            threads.add(new Thread(() -> { for (int i = 0; i < 50_000; i++) mix(i, 0.5); }));
          }
          threads.forEach(Thread::start);
          for (Thread thread : threads) thread.join();
          try { overflow(0); } catch (StackOverflowError e) { System.out.println("deep"); }
          survive();
          System.out.println(descend(5) + new Main().size());
        }
      }
      """;

  private static final int CALLS = 2;
  private static final int TOTAL = 3;
  private static final int SAMPLES = 4;
  private static final long MILLISECOND = 1_000_000;

  private Shell shell;

  @BeforeEach
  void build(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary);
    Jdk.build(shell, PROGRAM);
  }

  @ParameterizedTest
  @EnumSource
  void countsAreExactUnderThreads(Jdk jdk) throws Exception {
    assertThat(run(jdk, "path=made/here")).isEqualTo(new Finished(0, "deep\n8\n", ""));

    Map<String, String[]> rows = rows("made/here/counter.txt");
    assertThat(rows.get("mix")[CALLS]).isEqualTo("200000");
    assertThat(rows.get("descend")[CALLS]).isEqualTo("6");
    assertThat(rows).containsKeys("size", "<init>");
  }

  @ParameterizedTest
  @EnumSource
  void timersAreRightUnderExceptionsRecursionAndThreads(Jdk jdk) throws Exception {
    assertThat(run(jdk, "mode=training;filter=false;sample_size=7"))
        .isEqualTo(new Finished(0, "deep\n8\n", ""));

    Map<String, String[]> rows = rows("time.txt");
    Function<String, Long> nanos = name -> Long.valueOf(rows.get(name)[TOTAL]);
    assertThat(rows.get("mix")[CALLS]).isEqualTo("200000");
    assertThat(rows.get("mix")[SAMPLES].split(" ", -1)).hasSize(7);
    assertThat(nanos.apply("fail")).isGreaterThanOrEqualTo(30 * MILLISECOND);
    assertThat(nanos.apply("survive"))
        .isGreaterThanOrEqualTo(nanos.apply("fail") + 30 * MILLISECOND);
    assertThat(rows.get("descend")[CALLS]).isEqualTo("1");
    assertThat(nanos.apply("descend")).isGreaterThanOrEqualTo(60 * MILLISECOND);
    assertThat(nanos.apply("main"))
        .isGreaterThanOrEqualTo(
            Stream.of("overflow", "survive", "descend").mapToLong(nanos::apply).sum());
  }

  @Test
  void theSamplerTimesOnlyAFewCalls() throws Exception {
    Jdk.build(
        shell,
        """
        public class Main {
          static long twice(long x) { return 2 * x; }
          static long work(long x) { for (int i = 0; i < 100; i++) x = x * 31 + i; return x; }
          public static void main(String[] arguments) {
            long calls = 0, sum = 0;
            for (long end = System.nanoTime() + 600_000_000; System.nanoTime() < end; calls++) sum += work(twice(calls));
            System.out.print(Thread.activeCount() > 1 ? 0 : calls + (sum == 1 ? 1 : 0));
          }
        }
        """);
    Finished run = run(Jdk.JDK_25, "mode=training;sampling=true;w_sampling=10;wo_sampling=20");

    // More than two windows' calls: the loop is still sampled once it is compiled.
    assertThat(Long.parseLong(rows("time.txt").get("work")[CALLS]))
        .isBetween(9L, Long.parseLong(run.out()) / 100);
    assertThat(rows("time.txt")).doesNotContainKey("twice");
  }

  @Test
  void theFilterAndTheSkipListLeaveMethodsAlone() throws Exception {
    shell.write("skip.txt", "Main.pause\n");
    Finished run = run(Jdk.JDK_25, "filter=true;skip=skip.txt;record_code=true;debug=true");

    assertThat(rows("counter.txt"))
        .containsKeys("mix", "fail")
        .doesNotContainKeys("size", "descend", "pause");
    assertThat(run.err()).contains("filtered out Main.size()I", "instrumented Main");
    assertThat(shell.read("code.txt")).contains("class Main", "Counters.count");
  }

  @ParameterizedTest
  @EnumSource
  void aClassThatCannotBeInstrumentedIsSkippedWithAWarning(Jdk jdk) throws Exception {
    // The method is 65,534 bytes long, one below the limit.
    Jdk.build(
        shell,
        """
        class Full { static int add(int x) { %s return x; } }
        public class Main {
          public static void main(String[] arguments) { System.out.println(Full.add(0)); }
        }
        """
            .formatted("x++;".repeat(21_844)));
    Finished run = run(jdk, "mode=counter");

    assertThat(run.out()).isEqualTo("21844\n");
    assertThat(run.err())
        .startsWith("afina: warning: Full is left as it is")
        .endsWith("[not-instrumented]\n");
    assertThat(rows("counter.txt")).containsOnlyKeys("main");
  }

  @Test
  void aNamedModuleIsInstrumentedToo() throws Exception {
    Path main =
        shell.write(
            "app/app/Start.java",
            "package app; public class Start { public static void main(String[] a) {"
                + " System.out.print(1); } }");
    Path module = shell.write("app/module-info.java", "module app {}");
    shell.outputOf(
        Jdk.JDK_25.java(shell) + "c", "-d", "modules/app", main.toString(), module.toString());

    assertThat(
            Jdk.JDK_25.run(shell, agent("mode=training"), "-p", "modules", "-m", "app/app.Start"))
        .isEqualTo(new Finished(0, "1", ""));
    assertThat(rows("time.txt")).containsOnlyKeys("main");
  }

  @Test
  void aBadOptionStopsTheProgramBeforeItStarts() throws Exception {
    Finished run = run(Jdk.JDK_25, "mode=fast");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).startsWith("afina: error: the agent's `mode` takes").hasLineCount(1);
  }

  private String agent(String options) {
    return "-javaagent:" + shell.afinaInProcess("jit", "agent").out().strip() + "=" + options;
  }

  private Finished run(Jdk jdk, String options) throws Exception {
    return jdk.run(shell, agent(options), "-jar", "app.jar");
  }

  /** By the methods' bare names. */
  private Map<String, String[]> rows(String file) throws IOException {
    return shell
        .read(file)
        .lines()
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.split("\t", -1))
        .collect(Collectors.toMap(row -> MethodId.parse(row[1]).name(), row -> row));
  }
}
