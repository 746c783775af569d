package dev.afina.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** In the shell lines, {@code cached} puts the launcher before a call. */
final class CompileCacheTest extends ProgramFixture {
  private static final String MAIN =
      """
      #include <value.h>
      int printf(const char *, ...), part(void);
      int main(void) { printf("%d", VALUE + part()); }
      """;

  private CompileCache cache;

  @BeforeEach
  void openCache() throws IOException {
    cache =
        CompileCache.open(
            new BuildTools(context, context.sandbox(List.of(root), List.of(), List.of())));
    assertThat(cache.launcher()).isNotEmpty();
  }

  private Completion run(String line) throws IOException {
    String function = "cached() { " + Shell.line(cache.launcher()) + " \"$@\"; }; ";
    return context.supervisor().runTool(Shell.running(function + line), root, Map.of(), 120);
  }

  /** What {@code line} prints. It must succeed, and add this many entries to the cache. */
  private String compiling(int sources, String line) throws IOException {
    long before = entries();
    Completion done = run(line);
    assertThat(done.ending().succeeded()).as(done.errors()).isTrue();
    assertThat(entries() - before).as(line).isEqualTo(sources);
    return done.errors();
  }

  private long entries() throws IOException {
    try (Stream<Path> files = Files.walk(cache.folder())) {
      return files.filter(file -> cache.folder().relativize(file).getNameCount() == 2).count();
    }
  }

  @Test
  void whateverACompilationReadsOrMissesIsInItsKey() throws IOException {
    write("main.c", MAIN);
    write(
        "a part.c",
        """
        asm("data: .incbin \\"blob\\"");
        extern char data[];
        int part(void) { return *data - '0' + MORE; }
        """);
    write("blob", "1");
    write("late/value.h", "#define VALUE 10\n");
    Files.createDirectory(root.resolve("early"));
    String build = "gcc -g -O1 -Iearly -I late -DMORE=0 main.c 'a part.c' -lm -o app && ./app";
    assertThat(compiling(2, "cached " + build)).isEqualTo("11");
    compiling(0, "mv app split && " + build + " && cmp app split");
    assertThat(compiling(0, "touch *.c late/*; cached " + build.replace("-lm", "-w -Wl,-z,now")))
        .isEqualTo("11");
    write("late/value.h", "#define VALUE 20\n");
    assertThat(compiling(1, "cached " + build)).isEqualTo("21");
    write("early/value.h", "#define VALUE 30\n");
    assertThat(compiling(1, "cached " + build)).isEqualTo("31");
    write("blob", "2");
    assertThat(compiling(1, "cached " + build)).isEqualTo("32");
    assertThat(compiling(0, "rm early/value.h; cached " + build)).isEqualTo("22");
    assertThat(compiling(2, "cached " + build.replace("=0", "=100"))).isEqualTo("122");
    write("set/value.h", "#define VALUE 40\n");
    assertThat(compiling(2, "export CPATH=set; cached " + build.replace("-I late", "")))
        .isEqualTo("42");
  }

  @Test
  void fortranModulesComeInOrderAndAreRestored() throws IOException {
    write("n.inc", "integer, parameter :: n = 1\n");
    write("sizes.f90", "module sizes\ninclude 'n.inc'\nend\n");
    write("other.f90", "subroutine other\nend\n");
    // The scan of the text cannot see this use.
    write("main.f90", "us&\n&e sizes\ncall other\nprint '(i0)', n\nend\n");
    String build = "gfortran -O1 -Jm sizes.f90 main.f90 other.f90 -o app && ./app";
    assertThat(run("mkdir m; cached " + build).errors()).isEqualTo("1");
    write("n.inc", "integer, parameter :: n = 2\n");
    assertThat(run("cached " + build).errors()).isEqualTo("2");

    write("main.f90", "use sizes\ncall other\nprint '(i0)', n + 10\nend\n");
    write("n.inc", "integer, parameter :: n = 3\n");
    assertThat(compiling(2, "rm m/*; cached " + build)).isEqualTo("13");
    assertThat(compiling(0, "mv m/sizes.mod app .. && cached " + build)).isEqualTo("13");
    compiling(0, "cmp m/sizes.mod ../sizes.mod && cmp app ../app");
    compiling(0, "rm m/*; " + build + " && cmp m/sizes.mod ../sizes.mod && cmp app ../app");
    compiling(0, "touch -d 2001-01-01 m/*; cached " + build + " && test m/sizes.mod -ot n.inc");
  }

  @Test
  void diagnosticsStatusesAndOtherFilesAreTheCompilersOwn() throws IOException {
    write("warned.c", "int f(void) { int unused; return 0; }\n");
    write("broken.c", "int g(void) { return ?; }\n");
    String warned = "gcc -Wall -MD -c warned.c";
    String warning = compiling(0, warned + " && mv warned.[do] ..");
    assertThat(warning).contains("unused");
    for (int sources : List.of(1, 0)) {
      String compared = " && cmp warned.d ../warned.d && cmp warned.o ../warned.o; rm warned.[do]";
      assertThat(compiling(sources, "cached " + warned + compared)).isEqualTo(warning);
    }
    assertThat(compiling(0, "cached " + warned + " -w")).isEmpty();
    compiling(1, "cached gcc -Wall -Werror -c warned.c -w");
    for (String failing :
        List.of(
            "gcc -Wall -Werror -c warned.c",
            "gcc -Wall broken.c warned.c -o app",
            "gcc -c absent.c",
            "gcc -c warned.c broken.c -o both.o",
            "gcc -Wall warned.c -lmissing")) {
      Completion own = run(failing);
      Completion launched = run("cached " + failing);
      assertThat(own.ending().succeeded()).isFalse();
      assertThat(launched.ending()).isEqualTo(own.ending());
      assertThat(launched.errors()).isEqualTo(own.errors());
    }
    write("m.c", "int main(void) { return 0; }\n");
    for (String untouched :
        List.of(
            "gcc --coverage m.c -o app && test -f app-m.gcno",
            "gcc -MD m.c -o app && test -f app.d",
            "gcc -fprofile-generate -c m.c",
            "gcc -save-temps -c m.c && test -f m.i",
            "gcc -x c -c - -o in.o <m.c",
            "gcc -c m.c -o /dev/null",
            "gcc -c m.c @options")) {
      compiling(0, "echo -O1 >options; cached " + untouched);
    }
  }
}
