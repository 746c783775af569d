package dev.afina.frontend.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.ir.Origin;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class SourceFileTest {
  private static final String ORIGINAL =
      """
      before();
        for (;;)
          slow();
      after();
      """;
  private static final String TUNED =
      """
      before();
        /* afina: tuned: tiled */
        if (apart) {
          fast();
        } else {
          /* afina: the original nest */
          for (;;)
            slow();
          /* afina: end of the original */
        }
        /* afina: end of the tuned nest */
      after();
      """;

  @ParameterizedTest
  @ValueSource(strings = {"", "a", "a\n", "a\r\nb\r\n", "\n\n", "ï»¿é\u0085\tb\rc", TUNED})
  void storesTheSameBytesWithoutEdits(String stored) {
    assertThat(file(stored).edited(List.of())).isEqualTo(stored);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void showsFrontEndsTheOriginalOfATunedNest(String lineEnd) {
    SourceFile file = file(TUNED.replace("\n", lineEnd));

    assertThat(file.text()).isEqualTo(ORIGINAL.replace("\n", lineEnd));
    assertThat(file.lineEnd()).isEqualTo(lineEnd);
  }

  @ParameterizedTest
  @ValueSource(strings = {"!", "C", "c", "*", "//"})
  void findsMarkersInEveryKindOfComment(String opening) {
    assertThat(file(TUNED.replace("/*", opening).replace(" */", "")).text()).isEqualTo(ORIGINAL);
  }

  @Test
  void takesIncompleteMarkersForPlainComments() {
    String damaged = TUNED.replace("afina: end of the original", "gone");

    assertThat(file(damaged).text()).isEqualTo(damaged);
  }

  @Test
  void takesNoStringForAMarker() {
    String quoted = TUNED.replace("/* afina: tuned: tiled */", "puts(\"afina: tuned: tiled\");");

    assertThat(file(quoted).text()).isEqualTo(quoted);
  }

  @ParameterizedTest
  @CsvSource({"before, 1", "for (, 7", "slow, 8", "after, 12"})
  void originsNameTheLinesOnDisk(String code, int line) {
    assertThat(file(TUNED).origin(ORIGINAL.indexOf(code)).line()).isEqualTo(line);
  }

  @Test
  void columnsCountFromOne() {
    assertThat(file(ORIGINAL).origin(ORIGINAL.indexOf("slow"))).isEqualTo(new Origin("a.c", 3, 5));
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 7", "4, 7", "6, 7", "7, 7", "8, 8", "12, 12"})
  void aGeneratedLineStandsForTheOriginal(int line, int authorsLine) {
    assertThat(file(TUNED).authorsLine(line)).isEqualTo(authorsLine);
  }

  @Test
  void editsElsewhereKeepAnEarlierTuning() {
    assertThat(file(TUNED).edited(List.of(replace("after", "last"), replace("before", "first"))))
        .isEqualTo(TUNED.replace("after", "last").replace("before", "first"));
  }

  @Test
  void anEditToATunedNestStartsFromItsOriginal() {
    assertThat(file(TUNED).edited(List.of(replace("slow", "faster"))))
        .isEqualTo(ORIGINAL.replace("slow", "faster"));
  }

  private static Edit replace(String old, String replacement) {
    return new Edit(ORIGINAL.indexOf(old), ORIGINAL.indexOf(old) + old.length(), replacement);
  }

  private static SourceFile file(String stored) {
    return new SourceFile(Path.of("a.c"), stored);
  }
}
