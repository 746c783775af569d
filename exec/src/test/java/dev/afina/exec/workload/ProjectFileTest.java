package dev.afina.exec.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.exec.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ProjectFileTest {
  private static final String TEXT =
      """
      sources = ["src/**/*.f90", "./main.c"]
      build = "make -j2"
      threads = 2
      [[run]]
      command = "mpirun --bind-to none -np 4 ./solver < input.nml"
      cwd = "case"
      env = { MODE = "fast", STEPS = 3 }
      outputs = ["out/field.dat"]
      ignore = ['Elapsed: .*']
      """;

  @TempDir Path folder;

  private Project read(String text) throws IOException {
    Files.writeString(folder.resolve("afina.toml"), text);
    return ProjectFile.find(Files.createDirectories(folder.resolve("deep/inside")));
  }

  @Test
  void isFoundFromAFolderBelow() throws IOException {
    Project project = read(TEXT);
    assertThat(project.root()).isEqualTo(folder.toRealPath());
    assertThat(project.threads()).hasValue(2);
    Run run = project.runs().getFirst();
    assertThat(run.environment()).isEqualTo(Map.of("MODE", "fast", "STEPS", "3"));
    assertThat(run.directory()).isEqualTo("case");
    assertThat(run.outputs()).containsExactly("out/field.dat");
    assertThat(run.ranks()).isEqualTo(4);
  }

  @Test
  void reassociationIsOnlyByRequest() throws IOException {
    assertThat(read(TEXT).reassociate()).isFalse();
    assertThat(read("reassociate = true\n" + TEXT).reassociate()).isTrue();
  }

  @Test
  void theNetworkIsOnlyByRequest() throws IOException {
    assertThat(read(TEXT).workload().network()).isFalse();
    assertThat(read("network = true\n" + TEXT).workload().network()).isTrue();
  }

  @Test
  void aRunsOwnStatusComesBeforeTheGivenOne() throws IOException {
    String more = "[[run]]\ncommand = 'a'\nstatus = 0\n[[run]]\ncommand = 'b'\nstatus = 255\n";
    assertThat(read(TEXT + more).runs()).extracting(Run::status).containsExactly(0, 0, 255);
    assertThat(ProjectFile.find(folder, 3).runs())
        .extracting(Run::status)
        .containsExactly(3, 0, 255);
  }

  @Test
  void onlyJavaAndLinkedProgramsNeedNoSourcesAndNoBuild() throws IOException {
    String java = "[[run]]\ncommand = 'java -jar app.jar'\n";
    String other = "[[run]]\ncommand = './app'\n";
    assertThat(read(java).build()).isEmpty();
    assertThat(read("build = 'mvn package'\n" + java).build()).isEqualTo("mvn package");
    assertThat(read("program = 'app'\n" + other).build()).isEmpty();
    assertThatThrownBy(() -> read(java + other)).hasMessageContaining("`sources` is missing");
  }

  @Test
  void readsTheSameAsWindowsSavesIt() throws IOException {
    assertThat(read("\uFEFF" + TEXT.strip().replace("\n", "\r\n"))).isEqualTo(read(TEXT));
  }

  @ParameterizedTest
  @CsvSource({
    "src/a.f90,true",
    "src/x/y/a.f90,true",
    "main.c,true",
    "a.f90,false",
    "src/a.c,false"
  })
  void patternsMatchAsInAShell(String file, boolean matches) throws IOException {
    assertThat(read(TEXT).mayChange(Path.of(file))).isEqualTo(matches);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          threads =         | thraeds =       | :3:1: `thraeds` is not a key here; the nearest is `threads`
          outputs =         | output =        | :8:1: `output` is not a key here; the nearest is `outputs`
          threads = 2       | threads = "2"   | `threads` must be a whole number
          threads = 2       | reassociate = 1 | `reassociate` must be true or false
          threads = 2       | threads = 0     | `threads` must be from 1
          ["out/field.dat"] | "out/field.dat" | `outputs` must be a list of strings
          [[run]]           | [run]           | `run` must be written as [[run]]
          STEPS = 3         | STEPS = true    | `STEPS` must be a string
          cwd = "case"      | status = 256    | `status` must be from 0 to 255
          threads = 2       | network = 1     | `network` must be true or false
          build =           | # build =       | `build` is missing
          "case"            | "../elsewhere"  | `cwd` leads out of the project's folder
          Elapsed: .*       | (open           | `ignore` has the bad pattern (open
          "make -j2"        | make            | afina.toml:2:
          """)
  void aFaultIsNamed(String good, String bad, String message) {
    assertThatThrownBy(() -> read(TEXT.replace(good, bad)))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }
}
