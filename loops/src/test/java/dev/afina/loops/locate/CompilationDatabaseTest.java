package dev.afina.loops.locate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.exec.BadInput;
import dev.afina.frontend.Compilation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class CompilationDatabaseTest {
  @TempDir private Path project;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"command\": \"ccache cc ../a.c '-DN=1 + 2' -MD -MF a.d -I inc -o a.o -c\"",
        "\"arguments\": [\"ccache\", \"cc\", \"-c\", \"-DN=1 + 2\", \"-I\", \"inc\", \"../a.c\"]"
      })
  void keepsAllButTheInputAndTheOutputs(String command) throws IOException {
    Path build = Files.createDirectory(project.resolve("build"));

    Compilation compilation =
        compilation(
            "[{\"directory\": \"%s\", \"file\": \"../a.c\", %s}]".formatted(build, command));

    assertThat(compilation.compiler()).containsExactly("ccache", "cc");
    assertThat(compilation.flags()).containsExactly("-DN=1 + 2", "-I", "inc");
    assertThat(compilation.directory()).isEqualTo(build);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{}", "[{", "[1]", "[{\"file\": \"a.c\"}]"})
  void rejectsWhatIsNoDatabase(String contents) {
    assertThatThrownBy(() -> compilation(contents))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("is not a compilation database");
  }

  @Test
  void saysWhenNoFileOfTheLanguageIsListed() {
    assertThatThrownBy(() -> compilation("[{\"file\": \"b.c\", \"command\": \"cc b.c\"}]"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("has no entry for");
  }

  @Test
  void lendsTheEntryOfAnIncluderOrElseOfTheNearestFile() throws IOException {
    Path lib = Files.createDirectory(project.resolve("lib"));
    Files.createFile(project.resolve("far.c"));
    Files.createFile(lib.resolve("a.f90"));
    Files.createFile(lib.resolve("near.c"));
    Files.writeString(lib.resolve("user.c"), "#include \"body.h\"\n");
    Files.writeString(
        project.resolve("compile_commands.json"),
        """
        [{"file": "far.c", "command": "cc -DFAR"}, {"file": "lib/a.f90", "command": "f95"},
         {"file": "lib/near.c", "command": "cc -DNEAR"}, {"file": "lib/user.c", "command": "cc -DUSER"}]
        """);
    CompilationDatabase database = CompilationDatabase.read(project);

    assertThat(database.of(Files.createFile(lib.resolve("body.h"))).flags())
        .containsExactly("-DUSER");
    assertThat(database.of(Files.createFile(lib.resolve("unbuilt.c"))).flags())
        .containsExactly("-DNEAR");
  }

  private Compilation compilation(String database) throws IOException {
    Files.writeString(project.resolve("compile_commands.json"), database);
    Path file = Files.createFile(project.resolve("a.c"));
    return CompilationDatabase.read(project).of(file);
  }
}
