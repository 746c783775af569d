package dev.afina.tuner.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The scanner, against the regular expression that says the same. */
final class FieldsTest {
  private static final Pattern FIELD =
      Pattern.compile(
          "(?i)0x\\p{XDigit}+|[-+]?(?:\\.?\\d[\\d.:]*(?:[ed][-+]?\\d+)?"
              + "|\\b(?:inf|infinity|nan)\\b)|\\*{3,}");
  private static final List<String> PIECES =
      List.of("0,17,0x,X,f,.,:,e,D,+,-, ,\t,*,**,inf,INFINITY,inity,NaN,_,z,\u00e9".split(",", -1));

  @Test
  void randomLinesAreSplitAsThePatternSays() {
    Random random = new Random(1);
    for (int count = 0; count < 10_000; count++) {
      String text =
          random.ints(8, 0, PIECES.size()).mapToObj(PIECES::get).collect(Collectors.joining());
      Line line = new Line(1, 1, text);
      assertThat(line.fields())
          .as(text)
          .isEqualTo(FIELD.matcher(text).results().map(MatchResult::group).toList());
      assertThat(line.shape()).isEqualTo(FIELD.matcher(text).replaceAll("#").replaceAll("\\s", ""));
    }
  }
}
