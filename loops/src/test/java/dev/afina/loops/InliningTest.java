package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.Resource;
import dev.afina.frontend.Site;
import dev.afina.frontend.text.Marker;
import dev.afina.polyhedral.Request;
import dev.afina.refactor.optimize.Optimized;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Whole programs whose nests call small functions. A comment on a loop gives the reason that it is
 * refused for, or a change that exact subscripts allow and a call that the new code must hold.
 */
class InliningTest {
  private static final Pattern EXPECTATION =
      Pattern.compile("(?:\\) /\\*|\\w !) ([a-z-]+)(?:, (.*?))?(?: \\*/)?$");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"helpers.c", "helpers.f90"})
  void nestsAreAnalysedThroughTheirCallsAndKeepThem(String resource) throws Exception {
    String text = new Resource(InliningTest.class, resource).text();
    Specimen program = new Specimen(folder, Path.of(resource).getFileName().toString(), text);
    List<String> lines = text.lines().toList();
    Request request = Specimen.tilesAndThreads();

    int checked = 0;
    for (Site site : program.read().sites()) {
      String line = lines.get(site.origin().line() - 1);
      Matcher expected = EXPECTATION.matcher(line);
      if (expected.find()) {
        check(program, request, site, expected, line);
        checked++;
      }
    }

    assertThat(checked).isGreaterThan(7);
    assertThat(program.with(program.optimized(request).stored()).output())
        .isEqualTo(program.output());
  }

  private static void check(
      Specimen program, Request request, Site site, Matcher expected, String line)
      throws Exception {
    String verdict = expected.group(1);
    if (site instanceof Site.Unread unread) {
      assertThat(unread.reason().id()).as(line).isEqualTo(verdict);
      return;
    }
    if (!verdict.equals("modelled")) {
      Optimized optimized = program.optimized(request, List.of(site));
      assertThat(optimized.nests().getFirst()).as(line).isInstanceOf(Optimized.Rewritten.class);
      String tuned = optimized.stored();
      String code =
          tuned.substring(
              tuned.indexOf(Marker.TUNED.text()), tuned.indexOf(Marker.ORIGINAL.text()));
      assertThat(code).as(line).contains(verdict);
      if (expected.group(2) != null) {
        // The new counters are named after the old ones.
        assertThat(code.replaceAll("&?\\s+", "").replaceAll("\\b([ij])(\\d|_[a-z]+)\\b", "$1"))
            .as(line)
            .contains(expected.group(2).replace(" ", ""));
      }
    }
  }
}
