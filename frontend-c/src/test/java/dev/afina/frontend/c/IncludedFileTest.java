package dev.afina.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.frontend.EditableLoop;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.refactor.Hoist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IncludedFileTest {
  private static final String TEMPLATE =
      """
      void NAME(int n, REAL *a, int *order) {
        size_t i;
        for (i = 0; i < n; i++) order[i] = i;
        for (i = 0; i < n; i++) a[i] *= 2;
      }
      """;

  @TempDir Path directory;

  private void includeAs(String type) throws IOException {
    Files.writeString(directory.resolve("sample.c"), TEMPLATE);
    Files.writeString(
        directory.resolve(type + ".c"),
        "#include <stddef.h>\n#define NAME scale\n#define REAL "
            + type
            + "\n#include \"sample.c\"\n");
  }

  @Test
  void readsAFileWhereItIsIncluded() throws IOException {
    assertThat(CSource.in(directory, TEMPLATE).unit().sites())
        .noneMatch(Site.Read.class::isInstance);
    includeAs("double");
    CSource source = CSource.in(directory, TEMPLATE);
    EditableLoop editable = source.unit().editableLoops().loop(source.first());

    assertThat(source.unit().sites())
        .map(site -> site.origin().line() + " " + CSource.verdictOn(site))
        .containsExactly("3 read", "4 read");
    assertThat(source.unit().file().edited(editable.replacedBy(List.of())))
        .isEqualTo(TEMPLATE.replaceAll(".*order\\[.*\n", ""));
  }

  @Test
  void followsAChainOfInclusionsEvenIfItIsCircular() throws IOException {
    Files.writeString(directory.resolve("sample.c"), TEMPLATE);
    Files.writeString(
        directory.resolve("middle.c"),
        "#define NAME scale\n#include \"sample.c\"\n#if 0\n#include \"middle.c\"\n#endif\n");
    Files.writeString(
        directory.resolve("top.c"),
        "#include <stddef.h>\n#define REAL float\n#include \"middle.c\"\n");

    assertThat(CSource.in(directory, TEMPLATE).unit().sites())
        .map(site -> site.origin().line() + " " + CSource.verdictOn(site))
        .containsExactly("3 read", "4 read");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          a[i] *= x * 2.0;                     => double float => read
          a[i] = x;                            => int float    => read
          a[i] = 1 / x;                        => int float    => template
          a[i] = x;                            => int long     => template
          a[i] = sizeof(REAL);                 => double float => template
          a[i] = x * 2.0;                      => float LONG   => template
          { double t = x; a[i] = t * t; }      => double float => read
          { wide t = x; a[i] = t * 2.0; }      => double float => template
          """)
  void readsALoopIfOneInstanceStandsForAll(String body, String types, String verdict)
      throws IOException {
    String[] names = types.split(" ", -1);
    for (int index = 0; index < names.length; index++) {
      Files.writeString(
          directory.resolve("user" + index + ".c"),
          """
          #define REAL %s
          typedef %s wide;
          #include "sample.c"
          """
              .formatted(
                  names[index].replace("LONG", "long double"),
                  index == 0 ? "long double" : "double"));
    }
    String text = "void f(int n, REAL *a, REAL x) { for (int i = 0; i < n; i++) " + body + " }\n";

    assertThat(CSource.verdictOn(CSource.in(directory, text).first())).isEqualTo(verdict);
  }

  @Test
  void declaresWithTheTemplatesParameter() throws IOException {
    for (String type : List.of("double", "float")) {
      Files.writeString(
          directory.resolve(type + ".c"),
          """
          void scale(%1$s *a, %1$s x) {
          #define BASE %1$s
          #include "sample.c"
          #undef BASE
          }
          """
              .formatted(type));
    }
    CSource source = CSource.in(directory, "for (int i = 0; i < 9; i++) a[i] *= x * x;\n");

    assertThat(source.refactored(new Hoist())).containsPattern("BASE \\w+ = x \\* x;");
  }

  @Test
  void refactorsNoLoopThatDiffersBetweenInclusions() throws IOException {
    includeAs("int");
    includeAs("long");
    SourceUnit unit = CSource.in(directory, TEMPLATE).unit();

    assertThat(unit.editableLoops().loop(unit.sites().getFirst()).nest().depth()).isOne();
    assertThatThrownBy(() -> unit.editableLoops().loop(unit.sites().getLast()))
        .hasMessageContaining("long.c");
  }
}
