package dev.afina.frontend.fortran;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.FrontEnd;
import dev.afina.frontend.Site;
import dev.afina.frontend.text.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How modules and functions in other files are found, and what they mean for a nest. */
class OtherFilesTest {
  private static final String LOOP = "do i = 1, 9\n  a(i) = b(i)\nend do\n";
  private static final String USER = "subroutine copy\nuse state\n" + LOOP + "end\n";
  private static final String APART = "module state\nreal :: a(9), b(9)\nend\n";
  private static final String POINTERS = "module state\nreal, pointer :: a(:), b(:)\nend\n";

  private final FrontEnd frontEnd = new FortranFrontEnd();

  @TempDir Path folder;

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private Site site(String name, String text, String... flags) throws IOException {
    write("build/log", "");
    Compilation compilation =
        new Compilation(List.of("gfortran"), List.of(flags), folder.resolve("build"), List.of());
    return frontEnd
        .read(new SourceFile(folder.resolve(name), text), compilation)
        .sites()
        .getFirst();
  }

  private String read(String name, String text, String... flags) throws IOException {
    return FortranFixture.describe(site(name, text, flags));
  }

  @Test
  void aModuleIsFoundInAnIncludeFolderOrInTheProject() throws IOException {
    write("lib/state.f90", APART);
    assertThat(read("src/copy.f90", USER)).isEqualTo("doubtful-declaration");
    assertThat(read("src/copy.f90", USER, "-I../lib")).isEqualTo("read");
    write("fpm.toml", "");
    assertThat(read("src/copy.f90", USER)).isEqualTo("read");
  }

  @Test
  void ofTwoModulesWithOneNameOnlyANearerOneIsTaken() throws IOException {
    write("fpm.toml", "");
    write("one/lib/state.f90", APART);
    write("two/state.f90", POINTERS);
    assertThat(read("one/src/copy.f90", USER)).isEqualTo("read");
    assertThat(read("two/copy.f90", USER)).isEqualTo("read, tested overlap a b");
    assertThat(((Site.Unread) site("copy.f90", USER)).reason().message())
        .contains("one/lib/state.f90", "two/state.f90");
  }

  @Test
  void aChangeToAModuleOrToWhatItIncludesIsSeen() throws IOException {
    write("state.F90", "module state\n#include \"fields.h\"\nend\n");
    write("fields.h", "real :: a(9), b(9)\n");
    assertThat(read("copy.f90", USER)).isEqualTo("read");
    write("fields.h", "real, pointer :: a(:), b(:)\n");
    assertThat(read("copy.f90", USER)).isEqualTo("read, tested overlap a b");
    write("state.F90", APART);
    assertThat(read("copy.f90", USER)).isEqualTo("read");
  }

  @Test
  void aSubmoduleSeesAllItsAncestors() throws IOException {
    write("state.f90", "module state\nreal :: a(9)\nend\n");
    write("inner.f90", "submodule (state) inner\nreal :: b(9)\nend\n");
    String leaf = "submodule (state:inner) leaf\ncontains\nsubroutine s\n" + LOOP + "end\nend\n";
    assertThat(read("leaf.f90", leaf)).isEqualTo("read");
  }

  @Test
  void aFileWithConditionalsIsPreprocessedWhateverItsSuffix() throws IOException {
    write(
        "state.f90",
        "module state\n#ifdef WIDE\nreal(8) a(9), b(9)\n#else\nreal a(9), b(9)\n#endif\nend\n");
    assertThat(read("copy.f90", USER)).isEqualTo("read");
  }

  @ParameterizedTest
  @ValueSource(strings = {"#include \"fields.h\"", "include 'fields.h'"})
  void anIncludedFileIsFoundInTheProjectUnlessAnotherOfItsNameIsAsNear(String line)
      throws IOException {
    String user = "subroutine copy\n" + line + "\n" + LOOP + "end\n";
    write("fpm.toml", "");
    write("one/include/fields.h", "real, pointer :: a(:), b(:)\n");
    write("two/fields.h", "real :: a(9), b(9)\n");
    assertThat(read("one/src/copy.F90", user)).isEqualTo("read, tested overlap a b");
    assertThat(read("src/copy.F90", user)).isEqualTo("doubtful-declaration");
    assertThat(read("one/src/copy.F90", user, "-I../two")).isEqualTo("read");
  }

  @Test
  void aMissingModuleLeavesNamesForNewVariables() throws IOException {
    String user =
        """
        subroutine s(a)
        use missing
        integer j
        real a(9)
        do concurrent(j=1:9)
        a(j) = 1
        end do
        end
        """;

    assertThat(read("user.f90", user)).isEqualTo("read");
  }

  @Test
  void aMissingHeaderIsNamed() throws IOException {
    Site site = site("copy.F90", "#include \"config.h\"\n" + USER);
    assertThat(((Site.Unread) site).reason().message()).contains("config.h");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          f = max(x, 0.0)                                       | read
          f = 0; do k = 1, 3; if (x > k) f = f + twice(x); end do | read
          real w(3); w = x; f = sum(w)                          | read, no threads
          x = x + 1; f = x                                      | impure-call
          save t; t = t + x; f = t                              | impure-call
          data t /0.0/; t = t + x; f = t                        | impure-call
          common /c/ t; t = x; f = t                            | impure-call
          print *, x; f = x                                     | impure-call
          if (x < 0) stop; f = x                                | impure-call
          call other(f)                                         | impure-call
          f = unknown(x)                                        | impure-call
          f = x + rand(0)                                       | impure-call
          common /shared/ first; f = x + first                  | function-reads
          dimension x(1); f = x(1)                              | read
          dimension x(2); f = x(2); x(1) = 0                    | impure-call
          real(8) x; f = x                                      | mismatched-call
          """)
  void anExternalFunctionIsJudgedByItsSource(String body, String expected) throws IOException {
    write("f.f90", "function f(x)\n" + body + "\nend\n");
    write("twice.f90", "function twice(x)\ntwice = 2 * x\nend\n");
    write("rand.f90", "function rand(i)\nrand = i\nend\n");
    String user = "subroutine s\ncommon /shared/ a(9)\ndo i = 1, 9\na(i) = f(a(i))\nend do\nend\n";
    assertThat(read("user.f90", user)).isEqualTo(expected);
  }
}
