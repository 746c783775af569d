package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.workload.Project;
import dev.afina.exec.workload.ProjectFile;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class InitIT {
  private Shell shell;

  @BeforeEach
  void openShell(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary).in("l'équipe [2]");
    shell.write("src/main.c", "int main(void) { return 0; }\n");
    shell.write("unused/other.c", "not compiled");
  }

  /** The program has no loops, so a tuning that built and read it has nothing to try. */
  private Project initAndTune(String... arguments) throws Exception {
    Finished init = shell.afina(arguments);
    assertThat(init.status()).as("%s", init).isZero();
    Finished tuned = shell.afina("tune");
    assertThat(tuned.out()).as("%s", tuned).contains("Nothing to try");
    return ProjectFile.find(shell.folder());
  }

  @Test
  void makeWithAnUpToDateProgramAndATest() throws Exception {
    shell.write("Makefile", "all: a-test solver\na-test solver: src/main.c\n\t$(CC) $< -o $@\n");
    shell.outputOf("make");
    Project project = initAndTune("init");
    assertThat(project.sources()).containsExactly("src/*.c");
    assertThat(project.runs().getFirst().command()).isEqualTo("./solver");
    assertThat(shell.afina("init").status()).isEqualTo(1);
    assertThat(
            initAndTune("init", "--force", "--", "./solver", "a \"b\"").runs().getFirst().command())
        .isEqualTo("./solver 'a \"b\"'");
  }

  @Test
  void cmake() throws Exception {
    shell = shell.in("../plain");
    shell.write("main.c", "int main(void) { return 0; }\n");
    shell.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.13)\nproject(p C)\nadd_executable(app main.c)\n");
    assertThat(initAndTune("init").runs().getFirst().command()).isEqualTo("./build/app");
    assertThat(shell.folder().resolve("build")).doesNotExist();
  }

  @Test
  void aFailedBuildThatWasGuessedAsksForTheRealOne() throws Exception {
    shell.write("Makefile", "solver: src/main.c\n\ttest -n \"$(COMPILER)\"\n");
    assertThat(shell.afina("init").err()).contains("name that with --build", "[build-failed]");
  }

  @Test
  void withoutABuildOrAProgramItSaysWhatToName() throws Exception {
    assertThat(shell.afinaInProcess("init").err()).contains("--build", "[no-build]");
    assertThat(shell.afinaInProcess("init", ".").err()).contains("goes after --");
    assertThat(shell.afina("init", "--build", "cc -c src/main.c").err())
        .contains("links no program");
    assertThat(shell.folder().resolve("afina.toml")).doesNotExist();
  }
}
