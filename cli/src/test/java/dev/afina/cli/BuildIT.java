package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.afina.build.FileSet;
import dev.afina.build.Target;
import dev.afina.exec.Host;
import dev.afina.exec.runner.ObservedBuild;
import dev.afina.exec.runner.Program;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Pgo;
import dev.afina.exec.trial.SourceKind;
import dev.afina.jit.tune.JvmOptimization;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.bolt.ProfileImporter;
import dev.afina.layout.bolt.Recipe;
import dev.afina.layout.profile.Profile;
import dev.afina.layout.tune.LayoutOptimization;
import dev.afina.layout.tune.StoredLayout;
import dev.afina.tuner.Optimization;
import dev.afina.tuner.Search;
import dev.afina.tuner.SearchContext;
import dev.afina.tuner.out.BuildFile;
import dev.afina.tuner.out.OutFolder;
import dev.afina.tuner.out.WinnerSettings;
import dev.afina.tuner.publish.ResultWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code afina build} and the script {@code run}, on winners that are made by hand. */
final class BuildIT {
  private static final String MAIN =
      """
      #include <stdio.h>
      #include "word.h"
      #ifndef FLAG
      #define FLAG 0
      #endif
      #ifdef __clang__
      #define COMPILER "clang"
      #else
      #define COMPILER "gcc"
      #endif
      __attribute__((noinline)) static int third(int n) { return n % 3 ? 0 : n; }
      int main(int count, char **words) {
        long sum = 0;
        for (int n = 0; n < 3001 * count; n++) sum += third(n) != 0;
        printf("slow %s %s flag=%d %s %ld\\n", WORD, COMPILER, FLAG, __FILE__, sum);
        return words == 0;
      }
      """;
  private static final String MAKEFILE =
      """
      CFLAGS = -O1
      app: main.o
      \t$(CC) $(LDFLAGS) $^ -o $@
      main.o: src/main.c
      \t$(CC) $(CFLAGS) -MMD -c $< -o $@
      """;
  private static final String CMAKE =
      """
      cmake_minimum_required(VERSION 3.13)
      project(app C)
      add_executable(app src/main.c)
      """;
  private static final CompilerSettings FLAG =
      CompilerSettings.USERS.withFlags(SourceKind.C, List.of("-DFLAG=1", "-O2"));

  /** With this, gcc lists the counts that it has read. */
  private static final String GCC_ON_COUNTS = "-fdump-ipa-profile";

  private Shell shell;

  private record Settings() implements Optimization {
    @Override
    public String name() {
      return "settings";
    }

    @Override
    public Stage stage() {
      return Stage.COMPILE;
    }

    @Override
    public boolean appliesTo(Program program) {
      return true;
    }

    @Override
    public Search<?> open(SearchContext context) {
      throw new AssertionError("its winners are made by hand");
    }
  }

  @BeforeEach
  void writeSources(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary).in("project");
    shell.write("src/main.c", MAIN);
    shell.write("src/word.h", "#define WORD \"beside\"\n");
  }

  private JsonNode tune(String build, String run, HandMadeWinner.Maker maker) throws Exception {
    shell.write(
        "afina.toml",
        "sources = ['src/*']\nbuild = '%s'\n[[run]]\ncommand = '%s'\n".formatted(build, run));
    return HandMadeWinner.store(
        shell, new Target.OfProject(shell.folder(), 0), new Settings(), maker);
  }

  private static Configuration fast(HandMadeWinner tuning) throws IOException {
    return tuning.replacing("src/main.c", "slow", "fast");
  }

  private String sh(String line) throws Exception {
    return shell.outputOf("sh", "-c", line);
  }

  private Finished build() throws Exception {
    Finished built = shell.afina("build");
    assertThat(built.status()).as("%s", built).isZero();
    return built;
  }

  private void moveProject() throws IOException {
    Files.move(shell.folder(), shell.folder().resolveSibling("moved here"));
    shell = shell.in("../moved here");
  }

  /** The indented lines that follow the one that starts with {@code heading}. */
  private static String linesBelow(String heading, String text) {
    return text.lines()
        .dropWhile(line -> !line.startsWith(heading))
        .skip(1)
        .takeWhile(line -> line.startsWith("  "))
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  private void assertGccUsedTheCountsOfTheStaticFunction() throws Exception {
    assertThat(sh("find . -name '*.profile' -exec cat {} ';' -delete"))
        .containsPattern("Read edge .* count:(1001|2000)\\b");
  }

  @Test
  void aMovedMakeProjectGetsTheWholeWinnerAndKeepsItsSources() throws Exception {
    shell.write(
        "Makefile",
        MAKEFILE
            .replace("-o $@\n", "-o $(abspath $@)\n")
            .replace("$(abspath $@)", "'$(abspath $@)'"));
    sh("make");
    JsonNode result =
        tune(
            "make",
            "./app",
            tuning -> {
              Configuration winner =
                  tuning.trained(
                      fast(tuning).withCompile(FLAG.withHugeStaticData()), Pgo.Format.GCOV);
              return winner
                  .withCompile(winner.compile().withFlags(SourceKind.C, List.of(GCC_ON_COUNTS)))
                  .withEnvironment(Map.of("CHOSEN", "by the winner"));
            });
    assertThat(texts(result.get("next"))).containsExactly("afina build", "afina-out/run ./app");
    assertThat(result.at("/patchSpeedup/estimate").asDouble()).isEqualTo(1.5);
    assertThat(result.at("/settings/flags/C/0").asText()).isEqualTo("-DFLAG=1");
    assertThat(result.get("needsThisProcessor").asBoolean()).isFalse();
    assertThat(texts(result.get("summary")))
        .anyMatch(line -> line.startsWith("The patch alone: 1.50x"));
    moveProject();
    String sources = "stat -c '%n %y %z' src/*";
    String before = sh(sources);
    Files.delete(shell.folder().resolve("afina-out/run"));

    Finished built =
        shell.in("src").with("TMPDIR", shell.in("../a b").folder().toString()).afina("build");

    assertThat(built.out()).as("%s", built).contains("-c src/main.c", "Built ");
    assertThat(sh("afina-out/run ./app")).isEqualTo("fast beside gcc flag=1 src/main.c 1000\n");
    assertThat(sh(sources)).isEqualTo(before);
    assertThat(shell.read("main.d")).contains("src/main.c", "src/word.h").doesNotContain("afina-");
    assertThat(sh("nm app")).contains("ask_for_huge_pages");
    assertGccUsedTheCountsOfTheStaticFunction();

    Finished applied = shell.afinaInProcess("apply");
    assertThat(applied.out())
        .contains("Changed src/main.c", "cannot deliver", "export CHOSEN='by the winner'");
    build();
    assertThat(sh("./app")).startsWith("fast beside gcc flag=1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Unix Makefiles", "Ninja"})
  void aConfiguredCMakeFolderIsBuiltInPlaceAndStaysTheUsers(String generator) throws Exception {
    shell.write("CMakeLists.txt", CMAKE);
    sh("cmake -S . -B build -G '" + generator + "' -DMINE=kept && cmake --build build");
    tune(
        "cmake --build build",
        "build/app",
        tuning -> {
          Configuration winner = tuning.trained(fast(tuning).withCompile(FLAG), Pgo.Format.GCOV);
          return winner.withCompile(
              winner.compile().withFlags(SourceKind.C, List.of(GCC_ON_COUNTS)));
        });
    String cache = shell.read("build/CMakeCache.txt");

    build();
    assertThat(sh("build/app"))
        .startsWith("fast beside gcc flag=1 " + shell.folder() + "/src/main.c");
    assertThat(shell.read("build/CMakeCache.txt")).isEqualTo(cache);

    Shell old = shell;
    sh("find . -name '*.profile' -delete && cp -a . ../copy");
    shell = shell.in("../copy");
    build();
    assertThat(sh("build/app"))
        .startsWith("fast beside gcc flag=1 " + shell.folder() + "/src/main.c");
    assertGccUsedTheCountsOfTheStaticFunction();
    assertThat(old.outputOf("find", ".", "-name", "*.profile")).isEmpty();
    assertThat(shell.read("build/CMakeCache.txt")).containsPattern("MINE:\\w+=kept");
    assertThat(sh("touch src/main.c && cmake --build build >&2 && build/app"))
        .startsWith("slow beside gcc flag=0");
  }

  @Test
  void anotherCompilerUsesItsCountsAndCMakeNeverLearnsOfIt() throws Exception {
    shell.write("CMakeLists.txt", CMAKE);
    tune(
        "cmake -S . -B build && cmake --build build",
        "build/app",
        tuning -> {
          Configuration winner =
              tuning.trained(
                  Configuration.ORIGINAL.withCompile(FLAG.withCompiler(SourceKind.C, "clang-19")),
                  Pgo.Format.LLVM);
          return winner.withCompile(
              winner
                  .compile()
                  .withFlags(SourceKind.C, List.of("-save-temps=obj", "-ffunction-sections")));
        });
    moveProject();
    assertThat(shell.folder().resolve("afina-out/afina.patch")).isEmptyFile();
    assertThat(shell.folder().resolve("afina-out/src")).isEmptyDirectory();

    assertThat(build().out()).contains("identification is GNU", "make clean");

    assertThat(sh("build/app")).startsWith("slow beside clang flag=1");
    // clang puts a function that it has counts for into a section by its heat.
    assertThat(sh("cat $(find build -name main.s)")).contains(".text.hot.third");
    Finished applied = shell.afinaInProcess("apply");
    assertThat(applied.status()).isEqualTo(1);
    shell.write("CMakeLists.txt", linesBelow("Without `afina build`", applied.out()) + CMAKE);
    assertThat(sh("cmake -S . -B pasted >&2 && cmake --build pasted >&2 && pasted/app"))
        .startsWith("slow beside clang flag=1");
  }

  @Test
  void thePlainLinesWorkInAMakefile() throws Exception {
    shell.write("Makefile", MAKEFILE);
    CompilerSettings settings =
        FLAG.withCompiler(SourceKind.C, "clang-19")
            .withFlags(SourceKind.C, List.of("-march=native"))
            .withHugeStaticData();
    JsonNode result =
        tune("make CC=gcc", "./app", _ -> Configuration.ORIGINAL.withCompile(settings));
    String summary = String.join("\n", texts(result.get("summary")));
    assertThat(summary)
        .contains("It needs this processor (" + Host.current().processor(), "the patch is empty");
    assertThat(result.get("needsThisProcessor").asBoolean()).isTrue();

    Finished missing = shell.with("PATH", "/nowhere").afinaInProcess("build");
    assertThat(missing.status()).isEqualTo(2);
    assertThat(missing.err()).contains("clang-19", "[missing-tool]");

    shell.write("Makefile", MAKEFILE + linesBelow("Without `afina build`", summary));
    assertThat(sh("make CC=gcc >&2 && ./app && nm app"))
        .startsWith("slow beside clang flag=1")
        .contains("ask_for_huge_pages");
    Finished stale = shell.afinaInProcess("build");
    assertThat(stale.status()).isEqualTo(1);
    assertThat(stale.err()).contains("Makefile:1:1", "[stale-winner]");
  }

  @Test
  void aBuildWithoutMakeIsToldTheBareFlags() throws Exception {
    tune("cc src/main.c -o app", "./app", _ -> Configuration.ORIGINAL.withCompile(FLAG));

    assertThat(linesBelow("Without `afina build`", shell.afinaInProcess("apply").out()))
        .isEqualTo("  C flags: -DFLAG=1 -O2\n  Link flags: -DFLAG=1 -O2\n");
  }

  @Test
  void aBuildThatGoesByAStampIsRunAgainAndOneThatSkipsTheWinnerFails() throws Exception {
    shell.write(
        "Makefile", "stamp: src/main.c\n\t$(CC) -c $< && $(CC) main.o -o app && touch $@\n");
    tune("eval \"$FIRST\"; make", "./app", BuildIT::fast);
    sh("make");
    String before = sh("stat -c %y src/main.c");

    assertThat(build().err()).contains("once more");
    assertThat(sh("./app")).startsWith("fast");
    assertThat(sh("stat -c %y src/main.c")).isEqualTo(before);

    String outputs = sh("stat -c '%y %s' app main.o");
    Finished skipped = shell.with("FIRST", "exit 0").afina("build");
    assertThat(skipped.status()).isEqualTo(2);
    assertThat(skipped.err()).contains("compile src/main.c", "[sources-not-compiled]");
    Finished failed = shell.with("FIRST", "exit 7").afina("build");
    assertThat(failed.status()).isEqualTo(2);
    assertThat(failed.err()).contains("7", "[build-failed]");
    assertThat(sh("stat -c '%y %s' app main.o")).isEqualTo(outputs);
  }

  @Test
  void filesInThreeLanguagesAreBuiltByTheCommandAndByTheLine() throws Exception {
    shell.write(
        "src/main.c",
        MAIN.replace(
            "long sum = 0;", "long sum = 0; void hello_(void), more(void); hello_(); more();"));
    shell.write(
        "src/hello.f90",
        """
        subroutine hello()
          include 'name.inc'
          print '(a)', 'slow ' // name
          flush(6)
        end
        """);
    shell.write("src/name.inc", "character(*), parameter :: name = 'included'\n");
    shell.write(
        "src/more.cpp",
        """
        #include <cstdio>
        #include "more.hpp"
        extern "C" void more() { std::printf("%d\\n", FLAG); }
        """);
    shell.write("src/more.hpp", "#ifndef FLAG\n#define FLAG 0\n#endif\n");
    List<Path> files =
        List.of(Path.of("src/main.c"), Path.of("src/hello.f90"), Path.of("src/more.cpp"));
    JsonNode result =
        HandMadeWinner.store(
            shell,
            new Target.OfFiles(
                new FileSet(shell.folder(), files, List.of(), List.of(), List.of()), 0),
            new Settings(),
            tuning -> {
              Configuration winner =
                  tuning.trained(
                      tuning
                          .replacing("src/hello.f90", "slow", "fast")
                          .withCompile(FLAG.withFlags(SourceKind.CXX, List.of("-DFLAG=2"))),
                      Pgo.Format.GCOV);
              return winner.withCompile(
                  winner.compile().withFlags(SourceKind.C, List.of(GCC_ON_COUNTS)));
            });
    moveProject();
    String printed = "fast included\n2\nslow beside gcc flag=1 src/main.c 1000\n";

    shell.write("main", "notes");
    assertThat(shell.afinaInProcess("build").err()).contains("[file-in-the-way]");
    assertThat(shell.read("main")).isEqualTo("notes");
    sh("rm main");
    assertThat(shell.with("PATH", System.getenv("PATH")).afina("build").out())
        .isEqualTo("Built main with the winner.\n");
    assertThat(sh("./main")).isEqualTo(printed);
    assertGccUsedTheCountsOfTheStaticFunction();

    assertThat(sh("rm main && " + result.get("build").asText() + " && ./main")).isEqualTo(printed);
    assertGccUsedTheCountsOfTheStaticFunction();
    assertThat(shell.folder().toFile().list())
        .containsExactlyInAnyOrder("src", "afina-out", "main");

    shell.write("src/more.hpp", "");
    assertThat(shell.afinaInProcess("build").err()).contains("src/more.hpp", "[stale-winner]");
  }

  @Test
  void theScriptKeepsTheCallersChoicesArgumentsAndStatus() throws Exception {
    shell.write("afina-out/run", "mine");
    HandMadeWinner.store(
        shell,
        new Target.OfCommand(shell.folder(), List.of("true"), List.of(), 0, null),
        new Settings(),
        _ ->
            Configuration.ORIGINAL
                .withLargestStack()
                .withEnvironment(
                    Map.of(
                        "GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=9",
                        "CHOSEN", "it's $ours")));
    assertThat(shell.read("afina-out/run")).isEqualTo("mine");
    String run = " afina-out/afina-new-1/run ";
    String show = run + "printenv GLIBC_TUNABLES CHOSEN";

    assertThat(sh(show)).isEqualTo("glibc.malloc.hugetlb=1:glibc.malloc.top_pad=9\nit's $ours\n");
    assertThat(sh("CHOSEN= GLIBC_TUNABLES=x.y=1:glibc.malloc.hugetlb=0" + show))
        .isEqualTo("x.y=1:glibc.malloc.hugetlb=0:glibc.malloc.top_pad=9\n\n");
    assertThat(sh("MALLOC_TOP_PAD_=1" + show)).startsWith("glibc.malloc.hugetlb=1\n");
    assertThat(
            sh(
                run
                    + "printf '[%s]' '' 'a  b' '*';"
                    + run
                    + "sh -c 'exit 9'; echo $?;"
                    + run
                    + "; echo $?"))
        .isEqualTo("[][a  b][*]9\n2\n");
    assertThat(sh("ulimit -S -s 1024;" + run + "sh -c 'ulimit -s'")).isEqualTo(sh("ulimit -H -s"));
    assertThat(shell.afinaInProcess("build").out()).contains("needs no build", "Run:" + run);
  }

  @Test
  void theScriptGivesJavaItsOptionsAndFilesAfterAMove() throws Exception {
    Path commands = shell.write("../afina-commands.txt", "quiet\n");
    HandMadeWinner.store(
        shell,
        new Target.OfCommand(shell.folder(), List.of("java", "App"), List.of(), 0, null),
        new JvmOptimization(() -> {
          throw new AssertionError();
        }),
        _ ->
            Configuration.ORIGINAL.withOptions(
                List.of("-XX:+UseSerialGC", "-XX:CompileCommandFile=" + commands)));
    moveProject();
    shell.write("src/java", "#!/bin/sh\nprintf '%s\\n' \"$@\"\n").toFile().setExecutable(true);

    assertThat(shell.in("src").outputOf("../afina-out/run", "./java", "App").lines())
        .containsExactly(
            "-XX:+UseSerialGC",
            "-XX:CompileCommandFile=" + shell.folder().resolve("afina-out/afina-commands.txt"),
            "App");
    assertThat(sh("afina-out/run echo java")).isEqualTo("java\n");
  }

  @Test
  void aLayoutIsMadeAgainForAnotherExecutable() throws Exception {
    shell.write("Makefile", MAKEFILE);
    shell.write("afina.toml", "build = 'make'\nprogram = 'app'\n[[run]]\ncommand = './app'\n");
    HandMadeWinner.store(
        shell,
        new Target.OfProject(shell.folder(), 0),
        new LayoutOptimization(System.getenv()),
        tuning -> {
          Configuration linked =
              tuning.built(Configuration.ORIGINAL.withLinkFlags(List.of("-Wl,--emit-relocs")));
          Path program = tuning.runner().executableOf(linked);
          Bolt bolt = Bolt.of(program, tuning.context().supervisor(), System.getenv());
          Path folder = tuning.runner().newFolder("profiles");
          tuning.run(linked.withExecutable(bolt.instrument(folder)));
          Profile profile = new ProfileImporter(bolt).ofRunIn(folder);
          Path laidOut = bolt.optimize(profile, Recipe.USUAL.options());
          StoredLayout.keepBeside(laidOut, program, profile, Recipe.USUAL.options());
          return linked.withExecutable(laidOut);
        });
    moveProject();

    assertThat(build().err()).contains("laid out again");
    build();

    assertThat(sh("./app && readelf -S app"))
        .startsWith("slow beside gcc")
        .contains(".note.bolt_info");
    assertThat(sh("nm -n app")).containsPattern("\\b0+4\\p{XDigit}{5} t third");
  }

  @Test
  void withoutAWinnerOrOnAnotherProcessorItRefuses() throws Exception {
    assertThat(shell.afinaInProcess("build").status()).isEqualTo(2);
    shell.in("afina-out");
    Finished none = shell.afinaInProcess("build");
    assertThat(none.status()).isEqualTo(1);
    assertThat(none.err()).contains("[no-winner]");

    Path staging = shell.in("../staging").folder();
    new BuildFile(
            BuildFile.FORMAT,
            "..",
            ObservedBuild.of("make", true),
            WinnerSettings.NONE,
            List.of(),
            "Z80",
            null)
        .write(staging);
    try (OutFolder out = OutFolder.lock(shell.folder().resolve(OutFolder.USUAL))) {
      out.storeWinner(
          new OutFolder.Winner(Optional.empty(), ResultWriter.filesIn(staging), Map.of()));
    }
    Finished other = shell.afinaInProcess("build");
    assertThat(other.status()).isEqualTo(1);
    assertThat(other.err()).contains("Z80", "[other-processor]");
  }

  @Test
  void sourcesForTheWholeProgramGoOnlyIntoThatVeryBuild() throws Exception {
    shell.write("Makefile", MAKEFILE.replace("$(CFLAGS)", "$(CFLAGS) $(MORE)"));
    shell.write("afina.toml", "sources = ['src/*']\nbuild = 'make'\n[[run]]\ncommand = './app'\n");
    JsonNode result =
        HandMadeWinner.store(
            shell,
            new Target.OfProject(shell.folder(), 0),
            new Settings(),
            tuning -> tuning.replacing("src/main.c", "slow", "whole"),
            Optional.of(BuildIT::fast));
    assertThat(texts(result.get("next"))).containsExactly("afina build");
    assertThat(result.at("/patchSpeedup/estimate").asDouble()).isEqualTo(1.2);
    assertThat(shell.read("afina-out/afina.patch")).contains("fast").doesNotContain("whole");
    moveProject();

    build();
    assertThat(sh("./app")).startsWith("whole ");
    assertThat(sh("make -s && ./app")).startsWith("slow ");

    Finished otherFlags = shell.with("MORE", "-DFLAG=2").afina("build");
    assertThat(otherFlags.out()).as("%s", otherFlags).contains("Built with the patch alone.");
    assertThat(sh("./app")).startsWith("fast beside gcc flag=2");

    shell.write("other.c", "int other;\n");
    shell.write("GNUmakefile", "include Makefile\napp: other.o\n");
    sh("make -s");
    assertThat(shell.afina("build").out()).contains("Built with the patch alone.");
    sh("rm GNUmakefile other.?");

    assertThat(shell.afinaInProcess("apply").out()).contains("cannot drop the winner's stores");
    assertThat(sh("make -s && ./app")).startsWith("fast ");
    build();
    assertThat(sh("./app")).startsWith("whole ");

    shell.write("src/word.h", "#define WORD \"edited\"\n");
    assertThat(shell.afina("build").status()).isEqualTo(1);
  }

  @Test
  void aTunedCxxHeaderGoesIntoTheBuild() throws Exception {
    shell.write("src/word.hpp", "inline const char *word() { return \"slow\"; }\n");
    shell.write(
        "src/app.cpp",
        "#include <cstdio>\n#include \"word.hpp\"\nint main() { std::puts(word()); }\n");
    shell.write("Makefile", "app: src/app.cpp\n\tg++ src/app.cpp -o app\n");
    tune("make", "./app", tuning -> tuning.replacing("src/word.hpp", "slow", "fast"));
    sh("make");

    build();

    assertThat(sh("./app")).startsWith("fast");
    assertThat(shell.read("src/word.hpp")).contains("slow");
  }
}
