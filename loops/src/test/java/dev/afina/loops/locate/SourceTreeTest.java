package dev.afina.loops.locate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SourceTreeTest {
  @Test
  void listsOnlyTheHeadersThatCFilesInclude(@TempDir Path project) throws IOException {
    Path c = Files.writeString(project.resolve("a.c"), "#include \"body.h\"\n");
    Path fortran = Files.writeString(project.resolve("b.F90"), "#include \"common.h\"\n");
    Path header = Files.createFile(project.resolve("body.h"));
    Files.createFile(project.resolve("common.h"));

    assertThat(SourceTree.under(project)).containsExactly(c, fortran, header);
  }
}
