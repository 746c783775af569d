package dev.afina.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class FileProgramTest extends ProgramFixture {
  private SourceProgram open(List<String> options, List<String> libraries, String... names)
      throws IOException {
    List<Path> files = Stream.of(names).map(Path::of).toList();
    return new Target.OfFiles(new FileSet(root, files, options, libraries, List.of()), 0)
        .open(context);
  }

  @Test
  void samplesNameTheUsersFileAndNotItsCopy() throws IOException {
    write("src/main.c", BUSY);
    assertThat(sampledShare(open(List.of(), List.of(), "src/main.c"))).isGreaterThan(0.3);
  }

  @Test
  void anEditMeanwhileReachesNoBuildAndNoFrontEnd() throws IOException {
    List<Path> used =
        List.of(
            write("src/near.h", "#define A 1\n#include <far>\n"),
            write("../include/far", "#define B 2\n"),
            write("forced.h", "#define C 3\n"),
            write("src/by-macro.h", "#define D 4\n"),
            write(
                "src/m.c",
                """
                #include "near.h"
                #include CHOSEN
                int printf(const char *, ...);
                int main(void) { printf("old %d", A + B + C + D); }
                """));
    write("unused.h", "");
    List<String> options =
        List.of("-I" + root + "/../include", "-include", "forced.h", "-DCHOSEN=\"by-macro.h\"");
    SourceProgram program = open(options, List.of(), "src/m.c");
    for (Path file : used) {
      Files.writeString(file, "#error edited\n");
    }
    Source source = program.sources().getFirst();
    assertThat(printed(program, edited(source, "old", "new"))).isEqualTo("new 10");
    assertThat(printed(program, Configuration.ORIGINAL.withMode(BuildMode.STRICT)))
        .isEqualTo("old 10");
    assertThat(preprocessed(source)).contains("1 + 2 + 3 + 4");
    assertThat(program.frozen().keySet()).containsExactlyInAnyOrderElementsOf(used);
    assertThat(program.flags().get(source.path())).containsSequence(options);
    assertThat(program.inUsersTerms(source.file().location().toString()))
        .isEqualTo(source.path().toString());
    assertThat(program.tools()).containsOnlyKeys("gcc");
  }

  @Test
  void fortranIsBuiltWithItsModulesIncludeFilesAndLibraries() throws IOException {
    write("main.f90", "program p\nuse sizes\nprint '(i0)', n + seven()\nend\n");
    write("sizes.f90", "module sizes\ninclude 'n.inc'\ninteger, external :: seven\nend\n");
    write("n.inc", "integer, parameter :: n = 5\n");
    write("lib/seven.c", "int seven_(void) { return 7; }\n");
    shell("cd lib && gcc -c seven.c && ar rc libseven.a seven.o");
    SourceProgram program = open(List.of(), List.of("-Llib", "-lseven"), "main.f90", "sizes.f90");
    write("n.inc", "edited");
    Source main = program.sources().getLast();
    List<Configuration> variants =
        List.of(
            edited(main, "n +", "2 * n +"),
            edited(program.sources().getFirst(), "integer,", "integer ,"));
    assertThat(program.build(variants, 120)).hasOnlyElementsOfType(Build.Made.class);
    assertThat(printed(program, variants.getFirst())).isEqualTo("17");
    assertThat(root.resolve("sizes.mod")).doesNotExist();
  }

  @Test
  void failuresNameTheUsersFilesAndLinkFlagsReachTheLinker() throws IOException {
    write("m.h", "int twice(int x) { return FACTOR * x; }\n");
    write("m.c", "#define FACTOR 2\n#include \"m.h\"\nint main(void) { return twice(0); }\n");
    SourceProgram program = open(List.of(), List.of(), "m.c");
    assertThat(build(program, edited(program.sources().getFirst(), "FACTOR", "OTHER")))
        .isInstanceOfSatisfying(
            Build.Failed.class, failed -> assertThat(failed.cause()).startsWith("m.h:1:"));
    assertThat(build(program, Configuration.ORIGINAL.withLinkFlags(List.of("-labsent"))))
        .isInstanceOfSatisfying(
            Build.Failed.class, failed -> assertThat(failed.log()).contains("-labsent"));
  }
}
