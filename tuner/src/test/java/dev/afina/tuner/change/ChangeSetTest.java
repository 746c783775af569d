package dev.afina.tuner.change;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

final class ChangeSetTest {
  private Path project;

  @BeforeEach
  void makeProject(@TempDir Path temporary) throws IOException {
    project = Files.createDirectory(temporary.toRealPath().resolve("project"));
  }

  static Stream<Arguments> awkwardFiles() {
    String far = "same\n".repeat(20);
    return Stream.of("patch -p1 -i", "git apply")
        .flatMap(tool ->
            Stream.of(
                Arguments.of(tool, "src/two.c", "a\n" + far + "b\n", "A\n" + far + "B\nC\n"),
                Arguments.of(tool, "crlf.f", "a\r\nb\r\nc\r\n", "a\r\nB\r\nc\r\n"),
                Arguments.of(tool, "mixed.f", "a\r\nb\nc\rd\n", "a\r\nB\r\nc\rd\n"),
                Arguments.of(tool, "latin.c", "/* é\u0085 */\nb\n", "/* é\u0085 */\nÿ\n"),
                Arguments.of(tool, "open-context.c", "a\nb", "A\nb"),
                Arguments.of(tool, "open-change.c", "a\nb", "a\nB"),
                Arguments.of(tool, "closed.c", "a\nb", "a\nb\n"),
                Arguments.of(tool, "top.c", "a\n\n\nb\n", "new\na\n\n\nb\n"),
                Arguments.of(tool, "like-a-diff.c", "-- a\n@@ b\n", "++ a\n@@ b\n"),
                Arguments.of(tool, "my code/a \"b\"\\\t.c", "a\n", "b\n")));
  }

  @ParameterizedTest
  @MethodSource("awkwardFiles")
  void patchGivesTheExactBytes(String tool, String name, String before, String after)
      throws Exception {
    ChangeSet changes = ChangeSet.of(project, List.of(change(name, before, after)));
    Files.write(project.resolve("afina.patch"), changes.patch());

    Process applying =
        new ProcessBuilder((tool + " afina.patch").split(" ")).directory(project.toFile()).start();

    assertThat(applying.waitFor(Duration.ofMinutes(1))).isTrue();
    assertThat(applying.exitValue()).isZero();
    assertThat(read(name)).isEqualTo(after);
  }

  @Test
  void appliesAndUndoesAndSaysWhenThereIsNothingLeftToDo() throws IOException {
    ChangeSet changes = twoFiles();

    assertThat(changes.undo()).isEqualTo(new ChangeResult.AlreadyDone());
    assertThat(changes.apply()).isEqualTo(written("a.c", "b.c"));
    assertThat(changes.apply()).isEqualTo(new ChangeResult.AlreadyDone());
    assertThat(read("b.c")).isEqualTo("new b");
    assertThat(changes.undo()).isEqualTo(written("a.c", "b.c"));
    assertThat(read("b.c")).isEqualTo("old b");
  }

  @Test
  void oneEditedFileBlocksAll() throws IOException {
    ChangeSet changes = twoFiles();
    Files.writeString(project.resolve("b.c"), "own b");

    assertThat(changes.apply()).isEqualTo(blocked("b.c", Conflict.Kind.EDITED));
    assertThat(read("a.c")).isEqualTo("old a");
    assertThat(read("b.c")).isEqualTo("own b");
  }

  @Test
  void deletedAndReadOnlyFilesBlock() throws IOException {
    ChangeSet changes = twoFiles();
    Path file = project.resolve("b.c");

    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--r--r--"));
    assertThat(changes.apply()).isEqualTo(blocked("b.c", Conflict.Kind.READ_ONLY));
    Files.delete(file);
    assertThat(changes.apply()).isEqualTo(blocked("b.c", Conflict.Kind.MISSING));
  }

  @Test
  void finishesWhatACrashLeftHalfDone() throws IOException {
    ChangeSet changes = twoFiles();
    Files.writeString(project.resolve("a.c"), "new a");
    Files.writeString(project.resolve(".b.c.afina-draft-1"), "ne");

    assertThat(changes.apply()).isEqualTo(written("b.c"));
    assertThat(project.toFile().list()).containsExactlyInAnyOrder("a.c", "b.c");
  }

  @Test
  void keepsLinksAndPermissions() throws IOException {
    change("real/a.c", "old", "new");
    Path real = project.resolve("real/a.c");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rwxr-----"));
    Path link = Files.createSymbolicLink(project.resolve("link.c"), real);

    ChangeSet.of(project, List.of(new FileChange(link, "old", "new"))).apply();

    assertThat(link).isSymbolicLink().hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rwxr-----");
  }

  @Test
  void namesOfFilesOutsideTheProjectDoNotLeadUpwards() throws IOException {
    ChangeSet changes =
        ChangeSet.of(project, List.of(change("a.c", "1", "2"), change("../lib/b.c", "1", "2")));

    assertThat(changes.changes().stream().map(changes::nameOf))
        .containsExactly(Path.of("project/a.c"), Path.of("lib/b.c"));
  }

  private ChangeSet twoFiles() throws IOException {
    return ChangeSet.of(
        project, List.of(change("a.c", "old a", "new a"), change("b.c", "old b", "new b")));
  }

  private FileChange change(String name, String before, String after) throws IOException {
    Path file = project.resolve(name).normalize();
    Files.createDirectories(file.getParent());
    Files.writeString(file, before, ISO_8859_1);
    return new FileChange(Path.of(name), before, after);
  }

  private String read(String name) throws IOException {
    return Files.readString(project.resolve(name), ISO_8859_1);
  }

  private ChangeResult written(String... names) {
    return new ChangeResult.Written(Stream.of(names).map(project::resolve).toList());
  }

  private ChangeResult blocked(String name, Conflict.Kind kind) {
    return new ChangeResult.Blocked(List.of(new Conflict(project.resolve(name), kind)));
  }
}
