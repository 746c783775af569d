package dev.afina.build;

import static dev.afina.exec.trial.Configuration.ORIGINAL;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.exec.process.Command;
import dev.afina.exec.runner.LocalRunner;
import dev.afina.exec.runner.Program;
import dev.afina.exec.sandbox.Level;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.workload.ProjectFile;
import dev.afina.exec.workload.Run;
import dev.afina.exec.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class ProjectProgramTest extends ProgramFixture {
  private static final String MAIN =
      """
      #include "config.h"
      #include "table.dat"
      int printf(const char *, ...), part(void);
      int main(void) { printf("old %d", CONFIGURED + TABLED + part()); }
      """;
  private static final String PART = "int part(void) { return 100; }\n";

  private Program open(String settings, String command) throws IOException {
    write("afina.toml", settings + "\n[[run]]\ncommand = '" + command + "'\n");
    return new Target.OfProject(root, 0).open(context);
  }

  private SourceProgram openSources(String pattern, String build, String command)
      throws IOException {
    return (SourceProgram) open("sources = ['" + pattern + "']\nbuild = '" + build + "'", command);
  }

  private void writeMakeProject() throws IOException {
    write("src/main.c", MAIN);
    write("src/part.c", PART);
    write("src/table.dat", "#define TABLED 20\n");
    write("configure.sh", "echo '#define CONFIGURED 3' >config.h\n");
    write(
        "Makefile",
        """
        app: src/main.o src/part.o
        \tgcc $^ -o $@
        %.o: %.c
        \tgcc -I$(CURDIR) -c $< -o $@ && echo $< >>compiled
        src/main.o: config.h
        config.h: src/main.c
        \tsh configure.sh
        """);
  }

  private String fileOf(Program program, Configuration configuration, String name)
      throws IOException {
    Path stored = program.filesOf(configuration).contentOf(root.resolve(name)).orElseThrow();
    return Files.readString(stored, ISO_8859_1);
  }

  @Test
  void samplesFindTheirSourceThoughTheBuildStripsAndHidesPaths() throws IOException {
    write("src/main.c", BUSY);
    String build = "cd src && gcc -ffile-prefix-map=$PWD=. main.c -s -o ../app";
    assertThat(sampledShare(openSources("src/*.c", build, "./app"))).isGreaterThan(0.3);
  }

  @Test
  void buildsAreIncrementalAndSeeNoEditMadeMeanwhile() throws IOException {
    writeMakeProject();
    shell("make && rm compiled && touch -d tomorrow src/part.o app");
    write("results.csv", "data");
    SourceProgram program = openSources("src/*.c", "make", "./app");
    List<String> own =
        List.of("Makefile", "configure.sh", "src/main.c", "src/part.c", "src/table.dat");
    assertThat(program.frozen().keySet())
        .containsExactlyElementsOf(own.stream().map(root::resolve).toList());
    for (String name : own) {
      write(name, "#error edited\nexit 1\n");
    }
    Source main = program.sources().getFirst();
    Configuration first = edited(main, "old", "new");
    Configuration second = edited(program.sources().getLast(), "100", "200");
    assertThat(printed(program, first)).isEqualTo("new 123");
    assertThat(fileOf(program, first, "compiled"))
        .isEqualTo("src/main.c\nsrc/part.c\nsrc/main.c\n");
    assertThat(printed(program, second)).isEqualTo("old 223");
    assertThat(printed(program, ORIGINAL)).isEqualTo("old 123");
    Configuration strict = ORIGINAL.withMode(BuildMode.STRICT);
    assertThat(printed(program, strict)).isEqualTo("old 123");
    assertThat(fileOf(program, strict, "compiled")).hasLineCount(4);
    assertThat(fileOf(program, strict, "app")).contains("afina_enter");
    assertThat(preprocessed(main)).contains("3 + 20 + part()");
    assertThat(program.flags().get(main.path())).containsExactly("-I" + root);
    assertThat(root.resolve("compiled")).doesNotExist();
  }

  @Test
  void aBatchIsBuiltApartAndEachBuildStartsFromTheNearest() throws IOException {
    writeMakeProject();
    SourceProgram program = openSources("src/*.c", "make", "./app");
    Source main = program.sources().getFirst();
    Source part = program.sources().getLast();
    Configuration first = edited(main, "old", "new");
    Configuration second = edited(part, "100", "200");
    assertThat(program.build(List.of(first, edited(part, "100", "?"), second, first), 120))
        .map(Build.Made.class::isInstance)
        .containsExactly(true, false, true, true);
    assertThat(printed(program, first)).isEqualTo("new 123");
    assertThat(printed(program, second)).isEqualTo("old 223");
    Configuration both =
        ORIGINAL.withSources(
            Map.of(main.path(), main.textIn(first), part.path(), PART.replace("100", "300")));
    assertThat(printed(program, both)).isEqualTo("new 323");
    assertThat(fileOf(program, both, "compiled"))
        .isEqualTo(fileOf(program, first, "compiled") + "src/part.c\n");
  }

  @Test
  void aProbedBuildCompilesOnlyTheFilesThatChanged() throws IOException {
    write("main.c", "int part(void);\nint main(void) { return part() - 100; }\n");
    write("part.c", PART);
    SourceProgram program = openSources("*.c", "gcc main.c part.c -o app", "./app");
    long before = cachedObjects();
    Configuration probed =
        edited(program.sources().getLast(), "100", "99 + 1").withMode(BuildMode.PROBED);
    assertThat(printed(program, probed)).isEmpty();
    assertThat(cachedObjects()).isEqualTo(before + 1);
  }

  private long cachedObjects() throws IOException {
    try (Stream<Path> files = Files.walk(context.supervisor().scratch())) {
      return files.filter(file -> file.toString().matches(".*/entries/\\w+/\\w+")).count();
    }
  }

  @Test
  void whatTheUserAddsOrCompilesMeanwhileReachesNoBuild() throws IOException {
    write(
        "main.c",
        """
        int printf(const char *, ...), part(void);
        int main(void) { printf("old %d", part()); }
        """);
    write("part.cpp", "extern \"C\" int part() { return 1; }\n");
    write("Makefile", "app: $(wildcard *.c) part.o\n\tgcc $^ -o $@\n");
    shell("make");
    SourceProgram program = openSources("*.c", "make", "./app");
    shell("sed -i s/1/2/ part.cpp && make && echo unfinished >added.c");
    assertThat(printed(program, edited(program.sources().getFirst(), "old", "new")))
        .isEqualTo("new 1");
  }

  @Test
  void aCxxHeaderIsASourceAndItsIncludersAreCompiledAgain() throws IOException {
    write("inner.hpp", "inline const char *word() { return \"old\"; }\n");
    write("outer.h", "#include \"inner.hpp\"\n");
    write(
        "app.cpp", "#include <cstdio>\n#include \"outer.h\"\nint main() { std::puts(word()); }\n");
    write("Makefile", "app: app.cpp\n\tg++ app.cpp -o app\n");
    SourceProgram program = openSources("*pp", "make", "./app");

    assertThat(program.sources())
        .map(Source::path)
        .containsExactly(root.resolve("app.cpp"), root.resolve("inner.hpp"));
    assertThat(printed(program, edited(program.sources().getLast(), "old", "new")))
        .isEqualTo("new");
  }

  @Test
  void linkFlagsRelinkOnTopOfTunedSourcesAndCompileNothing() throws IOException {
    writeMakeProject();
    SourceProgram program = openSources("src/*.c", "make", "./app");
    Configuration tuned = edited(program.sources().getFirst(), "old", "new");
    Configuration relinked = tuned.withLinkFlags(List.of("-Wl,--emit-relocs"));
    assertThat(printed(program, tuned)).isEqualTo("new 123");
    assertThat(printed(program, relinked)).isEqualTo("new 123");
    assertThat(fileOf(program, tuned, "app")).doesNotContain(".rela.text");
    assertThat(fileOf(program, relinked, "app")).contains(".rela.text");
    assertThat(fileOf(program, relinked, "compiled")).isEqualTo(fileOf(program, tuned, "compiled"));
  }

  @Test
  void aProgramNeedsNoSourcesButMustBeLeftByItsBuild() throws IOException {
    write("app.cpp", "extern \"C\" int puts(const char *);\nint main() { puts(\"hello\"); }\n");
    write("Makefile", "app: app.cpp\n\tg++ app.cpp -o app\n\tln -sf app link\n");
    shell("make && cp app old");
    Program program = open("program = 'app'\nbuild = 'make'", "./app");
    Configuration relinked = ORIGINAL.withLinkFlags(List.of("-Wl,--emit-relocs"));
    assertThat(printed(program, relinked)).isEqualTo("hello");
    assertThat(new LocalRunner(context, program, Command.NO_INPUT).executableOf(relinked))
        .hasFileName("app")
        .content(ISO_8859_1)
        .contains(".rela.text");
    assertThat(program.frozen())
        .containsOnlyKeys(root.resolve("app.cpp"), root.resolve("Makefile"));
    for (String name : List.of("old", "link")) {
      assertThatThrownBy(() -> open("program = '" + name + "'\nbuild = 'make -B'", "./app"))
          .hasMessageContaining("left no file " + name);
    }
    assertThat(open("program = 'link'", "./link").frozen()).containsOnlyKeys(root.resolve("app"));
  }

  @Test
  void aJavaProjectIsBuiltOnceInTheSandbox() throws IOException {
    shell("printf '#!/bin/sh\\ncat app.jar' >java && chmod +x java");
    Program program = open("build = 'echo built >>app.jar'", "./java");
    assertThat(printed(program, ORIGINAL.withOptions(List.of("-Xss1m")))).isEqualTo("built");
    assertThat(root.resolve("app.jar")).doesNotExist();
  }

  @Test
  void aBuildThatHidesAnErrorOrMissesAChangeIsFoundOut() throws IOException {
    write("m.c", "int main(void) { return 0; }\n");
    SourceProgram hiding = openSources("m.c", "gcc m.c -o m; true", "./m");
    assertThat(build(hiding, edited(hiding.sources().getFirst(), "0;", "?")))
        .isInstanceOfSatisfying(
            Build.Failed.class, failed -> assertThat(failed.log()).contains("in the call for m.c"));
    SourceProgram lazy = openSources("m.c", "test -f m || gcc m.c -o m", "./m");
    assertThatThrownBy(() -> build(lazy, edited(lazy.sources().getFirst(), "0;", "1;")))
        .hasMessageContaining("did not compile " + root.resolve("m.c") + " again");
  }

  @Test
  void aConfiguredCMakeFolderKeepsItsSettings() throws IOException {
    write("main.c", MAIN + PART);
    write("table.dat", "#define TABLED 20\n");
    write("config.h.in", "#define CONFIGURED @SIZE@\n");
    write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.16)
        project(app C)
        set(SIZE 1 CACHE STRING "")
        configure_file(config.h.in config.h)
        add_executable(app main.c)
        target_include_directories(app PRIVATE ${CMAKE_BINARY_DIR})
        """);
    shell("cmake -B build -DSIZE=4 && cmake --build build");
    SourceProgram program = openSources("*.c", "cmake --build build", "build/app");
    write("build/config.h", "#error edited\n");
    Source main = program.sources().getFirst();
    assertThat(printed(program, edited(main, "old", "new"))).isEqualTo("new 124");
    assertThat(preprocessed(main)).contains("4 + 20 + part()");
    assertThat(program.frozen().keySet())
        .extracting(path -> root.relativize(path).toString())
        .containsExactly("CMakeLists.txt", "config.h.in", "main.c", "table.dat");
  }

  @Test
  void sourcesBehindLinksAndOutsideTheProjectAreFrozenToo() throws IOException {
    Path real = write("../elsewhere/sizes.f90", "module sizes\ninteger :: n = 5\nend\n");
    Path outside = write("../common/more.inc", "integer :: m = 1\n");
    Files.createSymbolicLink(root.resolve("lib"), real.getParent());
    Files.createSymbolicLink(root.resolve("loop"), root);
    write("main.f90", "use sizes\ninclude 'more.inc'\nprint '(i0)', n + m\nend\n");
    SourceProgram program =
        openSources("lib/*.f90", "gfortran -I../common lib/sizes.f90 main.f90 -o app", "./app");
    Files.writeString(outside, "edited");
    Source sizes = program.sources().getFirst();
    assertThat(printed(program, edited(sizes, "5", "7"))).isEqualTo("8");
    assertThat(sizes.compilation().directory().resolve("sizes.mod")).exists();
    assertThat(sizes.compilation().companions()).singleElement().matches(Files::isRegularFile);
    assertThat(real).content().contains("n = 5");
  }

  @Test
  void commandsMayNameTheProjectThroughALink() throws IOException {
    Path home = Files.createSymbolicLink(root.resolveSibling("home"), root);
    write("m.c", "int puts(const char *);\nint main(void) { puts(\"old\"); }\n");
    String settings =
        "sources = ['m.c']\nprogram = 'm'\nbuild = 'gcc %s/m.c -o %1$s/m'".formatted(home);
    SourceProgram program = (SourceProgram) open(settings, home + "/m");
    Configuration tuned = edited(program.sources().getFirst(), "old", "new");
    assertThat(printed(program, tuned.startedAt(context.out().resolve("bin/m")))).isEqualTo("new");
    assertThat(root.resolve("m")).doesNotExist();
  }

  @Test
  void aBuildThatReachesPastTheCopyIsRefused() throws IOException {
    Path source = write("m.c", "int puts(const char *);\nint main(void) { puts(\"old\"); }\n");
    write("Makefile", "m: " + source + "\n\tgcc $< -o m\n");
    if (context.confinement().level().compareTo(Level.BIND) <= 0) {
      SourceProgram program = openSources("m.c", "make", "./m");
      assertThat(printed(program, edited(program.sources().getFirst(), "old", "new")))
          .isEqualTo("new");
    } else {
      assertThatThrownBy(() -> openSources("m.c", "make", "./m"))
          .hasMessageContaining("relative paths");
    }
  }

  @Test
  void discoveryNamesWhatWasCompiledAndLinkedInATemplateThatReads() throws IOException {
    writeMakeProject();
    Discovery found = Discovery.of(context, root, "make");
    assertThat(found).isEqualTo(new Discovery("make", List.of("src/*.c"), List.of(Path.of("app"))));
    assertThat(root.resolve("app")).doesNotExist();
    write("afina.toml", found.toToml(Optional.empty()).replaceAll("# (?=status|network)", ""));
    Workload workload = ProjectFile.find(root).workload();
    assertThat(workload.network()).isTrue();
    assertThat(workload.runs()).extracting(Run::status).containsExactly(3);
  }
}
