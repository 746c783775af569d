package dev.afina.ir.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GoldenTest {
  private static final String CASE =
      """
      === a title
      run echo %s
      var i: i32
      nest { for i = 0 below 9 {} }
      ---
      %s
      """;

  @TempDir Path folder;

  @Test
  void anotherOutputFailsUntilTheFileIsUpdated() throws Throwable {
    Path file =
        Files.writeString(
            folder.resolve("Echo.golden"),
            CASE.formatted("one", "old") + CASE.formatted("two", ""));
    assertThatThrownBy(() -> run(false))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("Echo.golden === a title");
    run(true);
    assertThat(file).hasContent(CASE.formatted("one", "one") + "\n" + CASE.formatted("two", "two"));
    run(false);
  }

  @Test
  void aMalformedCaseFailsAndIsNotSkipped() throws IOException {
    Files.writeString(folder.resolve("Echo.golden"), CASE.replace("---", "--"));
    assertThatThrownBy(() -> run(true)).hasMessageContaining("a case is");
  }

  private void run(boolean update) throws Throwable {
    for (DynamicTest test : Golden.tests(folder, Golden.Case::options, update)) {
      test.getExecutable().execute();
    }
  }
}
