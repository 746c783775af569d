package dev.afina.tuner.out;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.exec.BadInput;
import dev.afina.exec.Digest;
import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.FileChange;
import dev.afina.tuner.out.OutFolder.Winner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class OutFolderTest {
  private static final String TUNED = "néw\r\n";
  private static final String WON = "{\"verdict\": \"faster\"}";
  private static final String LOST = "{\"verdict\": \"no-gain\"}";
  private static final Path PROGRAM = Path.of("bin/app");

  private Path project;
  private Path folder;
  private Path header;
  private ChangeSet changes;
  private Winner winner;
  private Winner other;

  @BeforeEach
  void makeProject(@TempDir Path temporary) throws IOException {
    project = temporary.toRealPath().resolve("project");
    folder = project.resolve("afina-out");
    Path source = write(project.resolve("lib/a.c"), "old\n");
    header = write(project.resolve("a.h"), "header\n");
    Path program = write(temporary.resolve("built"), "program");
    Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwxrwx---"));
    changes = ChangeSet.of(project, List.of(new FileChange(source, "old\n", TUNED)));
    winner =
        new Winner(
            Optional.of(changes),
            Map.of(PROGRAM, program),
            Map.of(
                source, write(temporary.resolve("frozen.c"), "old\n"),
                header, write(temporary.resolve("frozen.h"), "header\n")));
    other = new Winner(Optional.empty(), Map.of(Path.of("jvm.args"), program), Map.of());
  }

  private static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private List<String> publish(Winner found) throws IOException {
    try (OutFolder out = OutFolder.lock(folder)) {
      out.storeWinner(found);
      out.storeResult(WON);
      return out.takeWarnings();
    }
  }

  @Test
  void storesAWinnerAndReadsItsChangesBack() throws IOException {
    assertThat(publish(winner)).isEmpty();

    try (OutFolder out = OutFolder.lock(folder)) {
      assertThat(folder.resolve("afina.patch")).hasBinaryContent(changes.patch());
      assertThat(out.copyOf(changes, changes.changes().getFirst()))
          .isEqualTo(folder.resolve("src/lib/a.c"))
          .hasBinaryContent(TUNED.getBytes(ISO_8859_1));
      assertThat(Files.getPosixFilePermissions(folder.resolve(PROGRAM)))
          .isEqualTo(PosixFilePermissions.fromString("rwxrwx---"));
      assertThat(out.changes()).contains(changes);
    }
  }

  @Test
  void keepsOthersOutWhileItIsLockedAndLeavesNothingBehind() throws IOException {
    Path deep = project.resolve("x/y");
    try (var _ = OutFolder.lock(deep)) {
      assertThatThrownBy(() -> OutFolder.lock(deep)).hasMessageContaining("another Afina");
      assertThatThrownBy(() -> OutFolder.lockForReading(deep))
          .hasMessageContaining("another Afina");
    }

    assertThat(project.resolve("x")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          result.json  | {"format": 1, "verdict": "converged"}
          changes.json | [{"note": "finer mesh"}]
          changes.json | {"format": 1, "root": "x", "files": ["a"]}
          changes.json | no JSON
          report.html  | <title>Afina and I</title>
          afina.patch  | --- a/x
          """)
  void refusesAFileOfTheUsers(String name, String text) throws IOException {
    write(folder.resolve(name), text);

    assertThatThrownBy(() -> OutFolder.lock(folder))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(name + " is not from Afina");
    assertThat(folder.toFile().list()).containsExactly(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"result.json", "changes.json", "afina.patch"})
  void refusesAnEditedFile(String name) throws IOException {
    publish(winner);
    write(folder.resolve(name), "mine");

    assertThatThrownBy(() -> OutFolder.lock(folder)).hasMessageContaining(name + " was edited");
  }

  @Test
  void removesTheEarlierWinnerButNotWhatWasEdited() throws IOException {
    publish(winner);
    write(folder.resolve("src/lib/a.c"), "mine");

    assertThat(publish(other)).singleElement().asString().contains("a.c was edited");
    assertThat(folder.resolve("src/lib/a.c")).hasContent("mine");
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("src", "jvm.args", "result.json", "winner.json", Manifest.NAME);
  }

  @Test
  void neitherDeletesNorWritesThroughALink() throws IOException {
    publish(winner);
    changes.apply();
    Files.move(folder.resolve("src"), project.resolve("aside"));
    Files.createSymbolicLink(folder.resolve("src"), project);

    assertThat(publish(winner)).singleElement().asString().contains("src is a link");
    publish(other);

    assertThat(project.resolve("lib/a.c")).hasBinaryContent(TUNED.getBytes(ISO_8859_1));
    assertThat(folder.resolve("afina-new-1")).doesNotExist();
  }

  @Test
  void losesNeitherFileWhenOneAppearsDuringTheTuning() throws IOException {
    List<String> names = List.of("result.json", "changes.json", "src/lib/a.c", "bin/app");
    try (OutFolder out = OutFolder.lock(folder)) {
      for (String name : names) {
        write(folder.resolve(name), "mine");
      }
      out.storeWinner(winner);
      out.storeResult(WON);

      assertThat(out.takeWarnings()).hasSameSizeAs(names);
    }

    try (OutFolder out = OutFolder.lockForReading(folder)) {
      assertThat(names).allSatisfy(name -> assertThat(folder.resolve(name)).hasContent("mine"));
      assertThat(out.pathOf(OutFolder.RESULT)).hasContent(WON);
      assertThat(out.pathOf(PROGRAM)).hasContent("program");
      assertThat(out.changes()).contains(changes);
    }
  }

  @Test
  void keepsTheWinnerAndItsResultWhenALaterTuningFindsNone() throws IOException {
    publish(winner);

    try (OutFolder out = OutFolder.lock(folder)) {
      out.storeResult(LOST);

      assertThat(out.earlierWinner()).contains("The earlier winner is kept in " + folder + ".");
      assertThat(out.changes()).contains(changes);
    }
    assertThat(folder.resolve("result.json")).content().contains("no-gain", "earlierWinner");
    assertThat(folder.resolve("winner.json")).hasContent(WON);
  }

  @Test
  void marksAWinnerAsStaleWhileAnInputDiffers() throws IOException {
    publish(winner);
    changes.apply();

    try (OutFolder out = OutFolder.lock(folder)) {
      assertThat(out.changedInputs()).isEmpty();
      write(header, "edited\n");
      out.storeResult(LOST);

      assertThat(out.earlierWinner().orElseThrow()).contains("stale: " + header);
      assertThat(folder.resolve("result.json")).content().contains("stale", "a.h");
      assertThat(folder.resolve("winner.json")).content().contains("stale", "a.h");
      assertThat(folder.resolve("bin").toFile().list()).containsExactly("app.stale");

      write(header, "header\n");
      assertThat(out.markIfStale()).isEmpty();
      assertThat(folder.resolve("result.json")).content().doesNotContain("\"stale\"");
      assertThat(folder.resolve("bin").toFile().list()).containsExactly("app");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"project/afina-out", "results"})
  void followsAProjectThatWasMovedWithIt(String place, @TempDir Path elsewhere) throws IOException {
    folder = project.resolveSibling(place);
    publish(winner);
    Path moved = Files.createDirectories(elsewhere.toRealPath().resolve("deeper"));
    Files.move(project, moved.resolve("project"));
    if (Files.exists(folder)) {
      Files.move(folder, moved.resolve(place));
    }

    try (OutFolder out = OutFolder.lock(moved.resolve(place))) {
      assertThat(out.changes().map(ChangeSet::root)).contains(moved.resolve("project"));
      assertThat(out.changedInputs()).isEmpty();
      Files.delete(moved.resolve("project/a.h"));
      assertThat(out.changedInputs()).containsExactly(moved.resolve("project/a.h"));
    }
  }

  @Test
  void keepsTheEarlierWinnerWhenTheNextCannotBeWritten() throws IOException {
    publish(winner);
    Winner broken =
        new Winner(Optional.of(changes), Map.of(PROGRAM, project.resolve("gone")), Map.of());

    assertThatThrownBy(() -> publish(broken)).isInstanceOf(IOException.class);

    try (OutFolder out = OutFolder.lock(folder)) {
      assertThat(out.changes()).contains(changes);
      assertThat(folder.toFile().list()).noneMatch(name -> name.contains("draft"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {WON, LOST})
  void ownsBothVersionsOfAFileWhoseReplacementWasCutShort(String found) throws IOException {
    publish(winner);
    Manifest manifest = Manifest.read(folder).orElseThrow();
    manifest.add(OutFolder.RESULT, Digest.of(LOST.getBytes(UTF_8)).hex());
    manifest.write(folder);
    write(folder.resolve("result.json"), found);

    assertThat(publish(other)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "changes.json, '\"format\" : 1', '\"format\" : 3', has format 3",
    "changes.json, lib/a.c, ../../a.c, is damaged",
    "changes.json, before, other, is damaged",
    "changes.json, ], '', is damaged",
    "changes.json, old, older, was edited",
    ".afina-manifest.json, '\"format\" : 1', '\"format\" : 2', has format 2",
    ".afina-manifest.json, bin/app, ../a.h, is damaged",
    ".afina-manifest.json, winnerFiles, other, is damaged"
  })
  void rejectsARecordThatItCannotTrust(String name, String original, String altered, String message)
      throws IOException {
    publish(winner);
    Path record = folder.resolve(name);
    Files.writeString(record, Files.readString(record).replace(original, altered));

    assertThatThrownBy(
            () -> {
              try (OutFolder out = OutFolder.lockForReading(folder)) {
                out.changes();
              }
            })
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }
}
