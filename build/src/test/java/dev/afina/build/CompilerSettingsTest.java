package dev.afina.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.process.Command;
import dev.afina.exec.runner.LocalRunner;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Pgo;
import dev.afina.exec.trial.SourceKind;
import dev.afina.exec.trial.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class CompilerSettingsTest extends ProgramFixture {
  private static final String MAIN =
      """
      #include <cstdio>
      extern "C" const char *helper();
      static int twice(int n) { return 2 * n; }
      static double table[1 << 20];
      int main(int count, char **) {
        table[count] = twice(count);
      #ifdef __clang__
        std::printf("clang ");
      #endif
      #ifdef __OPTIMIZE__
        std::printf("optimized ");
      #endif
        std::printf("%s %.0f\\n", helper(), table[1]);
      }
      """;
  private static final String HELPER =
      """
      #ifdef __clang__
      const char *helper(void) { return "clang"; }
      #else
      const char *helper(void) { return "gcc"; }
      #endif
      """;

  private SourceProgram open(boolean isProject) throws IOException {
    write("main.cc", MAIN);
    write("helper.c", HELPER);
    environment.put("CXXFLAGS", "-O0");
    if (!isProject) {
      return new Target.OfFiles(
              new FileSet(
                  root,
                  List.of(Path.of("main.cc"), Path.of("helper.c")),
                  List.of(),
                  List.of(),
                  List.of()),
              0)
          .open(context);
    }
    write("Makefile", "app: main.o helper.o\n\t$(CXX) $^ -o $@\n");
    write("afina.toml", "build = 'make'\n[[run]]\ncommand = './app'\n");
    return (SourceProgram) new Target.OfProject(root, 0).open(context);
  }

  private static Configuration with(CompilerSettings settings) {
    return Configuration.ORIGINAL.withCompile(settings);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eachLanguageGetsItsOwnCompilerAndFlags(boolean isProject) throws IOException {
    SourceProgram program = open(isProject);
    CompilerSettings optimized = CompilerSettings.USERS.withFlags(SourceKind.CXX, List.of("-O2"));

    assertThat(program.toolchain().calls())
        .extracting(Toolchain.Call::kind)
        .containsExactlyInAnyOrder(SourceKind.C, SourceKind.CXX);
    assertThat(program.toolchain().staticBytes()).isBetween(8L << 20, 9L << 20);
    assertThat(printed(program, Configuration.ORIGINAL)).isEqualTo("gcc 2");
    assertThat(printed(program, with(optimized.withHugeStaticData()))).isEqualTo("optimized gcc 2");
    assertThat(printed(program, with(optimized.withCompiler(SourceKind.CXX, "clang++-19"))))
        .isEqualTo("clang optimized gcc 2");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eachObjectFindsTheCountsOfItsTraining(boolean isProject) throws IOException {
    SourceProgram program = open(isProject);
    LocalRunner runner = new LocalRunner(context, program, Command.NO_INPUT);
    Path counts = runner.newFolder("counts");
    Configuration training =
        with(
            CompilerSettings.USERS.withPgo(
                new Pgo(Pgo.Phase.GENERATE, Pgo.Format.GCOV, counts.toString())));
    build(program, training);
    runner.run(new Trial(training, 60, false, false));
    // gcc reads counts only if it finds them, and then refuses these.
    List<Path> files;
    try (Stream<Path> listed = Files.list(counts)) {
      files = listed.toList();
    }
    assertThat(files).hasSize(2);
    Files.writeString(files.getFirst(), "spoilt counts");

    CompilerSettings guided =
        CompilerSettings.USERS
            .withFlags(SourceKind.C, List.of("-Werror"))
            .withFlags(SourceKind.CXX, List.of("-Werror"))
            .withPgo(new Pgo(Pgo.Phase.USE, Pgo.Format.GCOV, counts.toString()));
    assertThat(build(program, with(guided)).toString()).contains("is not a gcov data file");
  }
}
