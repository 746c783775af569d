package dev.afina.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.exec.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Text that the parser would take minutes over never reaches it. */
class NestingLimitTest {
  private static final int LEVELS = 6000;

  @TempDir Path folder;

  private static String loopWith(String value) {
    return "void f(int *a) {\n  for (int i = 0; i < 9; i++)\n    a[i] = " + value + ";\n}\n";
  }

  private static String nested(String open, String inner, String close) {
    return open.repeat(LEVELS) + inner + close.repeat(LEVELS);
  }

  static Stream<String> tooDeep() {
    return Stream.of(
        loopWith(nested("(", "i", ")")),
        loopWith(nested("a[", "i", "]")),
        loopWith(nested("- ", "i", "")),
        loopWith(nested("(long)", "i", "")),
        loopWith("0; " + nested("{", "", "}")),
        loopWith("0; " + nested("if (a) ", "*a = 1", "")),
        loopWith("0; " + nested("if (a) { if (a) *a = 1; } else ", "*a = 1", "")),
        "#define SAME(x) x\n" + loopWith(nested("SAME(", "i", ")")),
        "#if " + nested("(", "1", ")") + "\n#endif\n" + loopWith("i"),
        "#define P(x) ((((((((x))))))))\n#define Q(x) P(P(P(P(P(P(P(P(x))))))))\n"
            + "#define R(x) Q(Q(Q(Q(Q(Q(Q(Q(x))))))))\n"
            + loopWith("R(R(R(i)))"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("tooDeep")
  void deepNestingIsBadInput(String text) {
    assertThatThrownBy(() -> CSource.of(text))
        .isInstanceOf(BadInput.class)
        .hasMessageMatching(".*sample.c:\\d: the code is nested too deeply.*");
  }

  @Test
  void theMessageNamesTheHeader() throws IOException {
    Files.writeString(folder.resolve("deep.h"), "\nint x = " + nested("(", "1", ")") + ";\n");

    assertThatThrownBy(() -> CSource.in(folder, "#include \"deep.h\"\n" + loopWith("i")))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("deep.h:2:");
  }

  @Test
  void longFlatTextAndCommentsAreNotDeep() {
    String text =
        "/* " + "(".repeat(LEVELS) + " */\nint t[] = {" + "(int) -(1), ".repeat(LEVELS) + "};\n";

    assertThat(CSource.verdictOn(CSource.of(text + loopWith("i")).first())).isEqualTo("read");
  }
}
