package dev.afina.source.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.source.read.Draft;
import dev.afina.source.read.Site;
import dev.afina.source.read.SourceUnit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
    Draft draft = source.unit().drafter().loop(source.first());

    assertThat(source.unit().sites())
        .map(site -> site.origin().line() + " " + CSource.verdictOn(site))
        .containsExactly("3 read", "4 read");
    assertThat(source.unit().file().edited(draft.replacedBy(List.of())))
        .isEqualTo(TEMPLATE.replaceAll(".*order\\[.*\n", ""));
  }

  @Test
  void refusesTheLoopsThatDifferBetweenInclusions() throws IOException {
    includeAs("double");
    includeAs("float");
    SourceUnit unit = CSource.in(directory, TEMPLATE).unit();

    assertThat(unit.sites()).map(CSource::verdictOn).containsExactly("read", "template");
    assertThat(unit.drafter().loop(unit.sites().getFirst()).nest().depth()).isOne();
    assertThatThrownBy(() -> unit.drafter().loop(unit.sites().getLast()))
        .hasMessageContaining("float.c");
  }
}
