package dev.afina.cli.jit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.bytecode.MethodId;
import dev.afina.cli.Finished;
import dev.afina.cli.Shell;
import dev.afina.jit.jvm.ArgumentFile;
import dev.afina.jit.jvm.Setup;
import dev.afina.jit.plan.Assignment;
import dev.afina.jit.plan.Option;
import dev.afina.jit.plan.Plan;
import dev.afina.jit.profile.Profile;
import dev.afina.jit.profile.Profile.Compilation;
import dev.afina.jit.profile.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Each option of a plan, by what the real JVM compiles without it and with it. */
@ParameterizedClass
@EnumSource(Jdk.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class KnobIT {
  private static final int C2 = 4;

  private static final String PROGRAM =
      """
      public class Main {
        static int[] cells = new int[64];
        static int noC2(int x) { return x * 3; }
        static int noC1(int x) { return x * 5; }
        static int early(int x) { return x * 7; }
        static int late(int x) { return x * 9; }
        static int foreground(int x) { return x * 11; }
        static int large(int x) { %s return x; }
        static int callsLarge(int x) { return large(x) + 1; }
        static int small(int x) { return x * 13; }
        static int callsSmall(int x) { return small(x) + 1; }
        static int tiny(int x) { return x * 15; }
        static int noCallees(int x) { return tiny(x) + 1; }
        static int huge(int x) { %s return x; }
        static int branchy(int x) { int y = x; %s return x; }

        public static void main(String[] arguments) {
          int sum = 0;
          for (int i = 0; i < 100; i++) sum += early(i);
          for (int i = 0; i < 1000; i++) sum += late(i);
          for (int i = 0; i < 40_000; i++) {
            sum += noC2(i) + noC1(i) + foreground(i) + callsLarge(i) + callsSmall(i) + noCallees(i);
            sum += huge(i) + branchy(i);
          }
          System.out.println(sum);
        }
      }
      """
          .formatted(
              "x = x * 31 + 7;".repeat(50),
              "if ((x & 4) == 0) x += cells[x & 63]++; else x = x * 31 + 7;".repeat(170),
              "if ((x & 15) == 0) { if ((y & 1) == 0) x += cells[x & 63]++; else cells[y & 63] = x; } x = x * 31 + (y >> 1);"
                  .repeat(30));

  private static final Map<String, Option> OPTIONS =
      Map.of(
          "noC2", Option.NO_C2,
          "noC1", Option.NO_C1,
          "early", Option.EARLY,
          "late", Option.LATE,
          "large", Option.INLINE,
          "small", Option.DONT_INLINE,
          "noCallees", Option.NO_CALLEES,
          "foreground", Option.FOREGROUND,
          "huge", Option.NODE_LIMIT,
          "branchy", Option.PLAIN_LAYOUT);

  @Parameter Jdk jdk;
  private Shell shell;
  private String plans;
  private Profile without;
  private Profile with;

  /** The word for the command line. */
  private String argumentFile(String name, Assignment assignment) throws IOException {
    Path folder = shell.in(name).folder();
    new ArgumentFile("A test.").write(Setup.of(assignment).options(folder), folder, folder);
    return "@" + folder.resolve(ArgumentFile.NAME);
  }

  @BeforeParameterizedClassInvocation
  void runWithoutAndWithThePlans(Jdk release, @TempDir Path temporary) throws Exception {
    jdk = release;
    shell = Shell.under(temporary);
    Jdk.build(shell, PROGRAM);
    Map<MethodId, Plan> byMethod = new HashMap<>();
    OPTIONS.forEach((name, option) -> byMethod.put(method(name), Plan.of(option)));
    plans = argumentFile("my \"plans\" #1", Assignment.of(byMethod));
    without = profile();
    with = profile(plans);
  }

  /** The flags keep what is compiled from depending on how busy the compilers are. */
  private Profile profile(String... options) throws Exception {
    Recorder recorder = new Recorder(Files.createTempDirectory(shell.scratch(), "profile"));
    List<String> words = new ArrayList<>(recorder.options(1));
    words.addAll(List.of(options));
    words.addAll(
        List.of(
            "-XX:CompileCommand=BackgroundCompilation,Main::*,false",
            "-XX:Tier3DelayOn=100000",
            "-XX:Tier3LoadFeedback=100000",
            "-XX:Tier4LoadFeedback=100000",
            "-jar",
            "app.jar"));
    assertThat(jdk.run(shell, words.toArray(String[]::new)).status()).isZero();
    return recorder.take().orElseThrow();
  }

  @Test
  void everyOptionIsTried() {
    assertThat(OPTIONS.values()).containsExactlyInAnyOrder(Option.values());
  }

  @Test
  void thePlansAddNothingToTheOutput() throws Exception {
    assertThat(jdk.run(shell, plans, "-jar", "app.jar"))
        .isEqualTo(jdk.run(shell, "-jar", "app.jar"));
  }

  @Test
  void aMethodsOwnPlanOverridesThatOfItsPackage() throws Exception {
    Map<MethodId, Plan> byMethod = new HashMap<>();
    OPTIONS
        .keySet()
        .forEach(name -> byMethod.put(method(name), Plan.of(Option.NO_C2, Option.EARLY)));
    byMethod.put(method("noC1"), Plan.DEFAULT);
    byMethod.put(method("early"), Plan.DEFAULT);
    String wide = argumentFile("wide", Assignment.widely(byMethod));
    Profile profile = profile(wide);

    assertThat(tiers(profile, "callsSmall")).contains(1).doesNotContain(C2);
    assertThat(tiers(profile, "noC1")).contains(C2);
    assertThat(tiers(profile, "early")).isEmpty();
  }

  @Test
  void aMethodMayBeNamedLikeOneOfTheJvmsCommands() throws Exception {
    String help = jdk.run(shell, "-XX:CompileCommand=help", "-version").out();
    List<String> names =
        Pattern.compile("(?m)^ {4}(\\w+)( \\(\\w+\\))?$")
            .matcher(help)
            .results()
            .map(it -> it.group(1))
            .toList();
    Map<MethodId, Plan> byMethod = new HashMap<>();
    Stream.concat(names.stream(), Stream.of("help", "quiet", "option", "bool", "ccstrlist"))
        .forEach(name -> byMethod.put(method(name), Plan.of(Option.NO_C2, Option.EARLY)));
    String named = argumentFile("named", Assignment.of(byMethod));

    assertThat(names).contains("log", "PrintInlining");
    assertThat(jdk.run(shell, named, "-jar", "app.jar").status()).isZero();
  }

  @Test
  void withoutC2AMethodEndsAtTierOne() {
    assertThat(tiers(without, "noC2")).endsWith(C2);
    assertThat(tiers(with, "noC2")).contains(1).doesNotContain(C2);
  }

  @Test
  void withoutC1AMethodGoesStraightToC2() {
    assertThat(tiers(without, "noC1")).hasSizeGreaterThan(1);
    assertThat(tiers(with, "noC1")).containsExactly(C2);
  }

  @Test
  void anEarlyMethodIsCompiledAfterAHundredCalls() {
    assertThat(tiers(without, "early")).isEmpty();
    assertThat(tiers(with, "early")).isNotEmpty();
  }

  @Test
  void aLateMethodIsNotCompiledAfterAThousandCalls() {
    assertThat(tiers(without, "late")).isNotEmpty();
    assertThat(tiers(with, "late")).isEmpty();
  }

  @Test
  void aLargeMethodIsInlinedOnDemand() {
    assertThat(best(without, "callsLarge").inlinedBytes()).isZero();
    assertThat(best(with, "callsLarge").inlinedBytes()).isGreaterThan(400);
  }

  @Test
  void aSmallMethodIsKeptFromItsCaller() {
    assertThat(best(without, "callsSmall").inlinedBytes()).isPositive();
    assertThat(best(with, "callsSmall").inlinedBytes()).isZero();
  }

  @Test
  void aCallerIsKeptFromItsCallees() {
    assertThat(best(without, "noCallees").inlinedBytes()).isPositive();
    assertThat(best(with, "noCallees").inlinedBytes()).isZero();
  }

  @Test
  void c2GivesUpAtTheNodeLimit() {
    assertThat(tiers(without, "huge")).endsWith(C2);
    assertThat(tiers(with, "huge")).isNotEmpty().doesNotContain(C2);
  }

  @Test
  void thePlainLayoutChangesOnlyItsOwnMethodsCode() {
    assertThat(best(with, "branchy").codeBytes())
        .isNotEqualTo(best(without, "branchy").codeBytes());
    assertThat(best(with, "foreground").codeBytes())
        .isEqualTo(best(without, "foreground").codeBytes());
  }

  @Test
  void onlyAForegroundCompilationBlocksItsThread() throws Exception {
    Finished run =
        jdk.run(shell, plans, "-XX:+DisplayVMOutput", "-XX:+PrintCompilation", "-jar", "app.jar");

    assertThat(run.out().lines().filter(line -> line.matches(".* b +\\d +Main::.*")))
        .isNotEmpty()
        .allMatch(line -> line.contains("Main::foreground"));
  }

  private static MethodId method(String name) {
    return new MethodId("Main", name, "(I)I");
  }

  private static List<Compilation> compilations(Profile profile, String name) {
    return profile.compilations().stream()
        .filter(it -> it.method().equals(method(name)) && it.succeeded())
        .toList();
  }

  private static List<Integer> tiers(Profile profile, String name) {
    return compilations(profile, name).stream().map(Compilation::tier).sorted().toList();
  }

  private static Compilation best(Profile profile, String name) {
    return Collections.max(compilations(profile, name), Comparator.comparingInt(Compilation::tier));
  }
}
