package dev.afina.tuner.change;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.exec.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ChangeFolderTest {
  private static final String TUNED = "néw\r\n";

  private Path project;
  private ChangeSet changes;
  private ChangeFolder out;

  @BeforeEach
  void makeProject(@TempDir Path temporary) throws IOException {
    project = temporary.toRealPath().resolve("project");
    Path file = Files.createDirectories(project.resolve("lib")).resolve("a.c");
    Files.writeString(file, "old\n");
    changes = ChangeSet.of(project, List.of(new FileChange(file, "old\n", TUNED)));
    out = new ChangeFolder(project.resolve("afina-out"));
  }

  @Test
  void storesThePatchAndTheCopiesAndReadsTheChangesBack() throws IOException {
    out.write(changes);

    assertThat(out.patch()).hasBinaryContent(changes.patch());
    assertThat(out.folder().resolve("src/lib/a.c")).hasBinaryContent(TUNED.getBytes(ISO_8859_1));
    assertThat(out.read()).contains(changes);
  }

  @Test
  void followsAProjectThatWasMoved() throws IOException {
    out.write(changes);
    Path moved = Files.move(project, project.resolveSibling("moved"));

    assertThat(new ChangeFolder(moved.resolve("afina-out")).read().map(ChangeSet::root))
        .contains(moved);
  }

  @Test
  void clearsOnlyItsOwnFiles() throws IOException {
    out.write(changes);
    Files.writeString(out.folder().resolve("notes.txt"), "mine");

    out.clear();

    assertThat(out.folder().toFile().list()).containsExactly("notes.txt");
    assertThat(out.read()).isEmpty();
  }

  @Test
  void neverPutsACopyOverAFileOfTheUsers() throws IOException {
    Path own = Files.createDirectories(project.resolve("src/lib")).resolve("a.c");
    Files.writeString(own, "mine");

    assertThatThrownBy(() -> new ChangeFolder(project).write(changes))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("choose another --out");
    assertThat(own).hasContent("mine");
  }

  @ParameterizedTest
  @CsvSource({
    "'\"format\" : 1', '\"format\" : 2', has format 2",
    "lib/a.c, ../../a.c, is damaged",
    "before, other, is damaged",
    "], '', is damaged"
  })
  void rejectsAManifestThatItCannotTrust(String original, String altered, String message)
      throws IOException {
    out.write(changes);
    Path manifest = out.folder().resolve("changes.json");
    Files.writeString(manifest, Files.readString(manifest).replace(original, altered));

    assertThatThrownBy(out::read).isInstanceOf(BadInput.class).hasMessageContaining(message);
  }
}
