package dev.afina.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.tuner.change.FileChange;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report and the history, on results that hold what would be markup. */
final class ReportIT {
  private static final String ATTACK = "<script>document.write('pwn' + 'ed')</script>";
  private static final String FILE = "<img src=x onerror=alert(1)>.c";

  private Shell shell;

  @BeforeEach
  void openShell(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary);
  }

  private Path storeResult(String text) throws IOException {
    try (OutFolder out = OutFolder.lock(shell.folder().resolve(OutFolder.USUAL))) {
      out.store(OutFolder.RESULT, text.getBytes(UTF_8));
      return out.pathOf(OutFolder.RESULT);
    }
  }

  @Test
  void textStaysTextInLightAndDark() throws Exception {
    String before =
        "/* %s */\nfor (a)\n  x;\n%sfor (b)\n  y;\n".formatted(ATTACK, "same\n".repeat(9));
    Path source = shell.write(FILE, before);
    shell.storeWinner(
        List.of(new FileChange(source, before, before.replace("for (", "added;\nfor (2 * "))));
    String spots =
        """
        [{"file": "%s", "line": 2, "share": 0.6, "tried": 7, "done": ["tiled"], "speedup": 3},
         {"file": "%1$s", "line": 13, "share": 0.3, "tried": 2, "done": ["fused"], "speedup": 2}]\
        """
            .formatted(FILE);
    storeResult(
        """
        {"format": 1, "verdict": "faster", "speedup": {"estimate": 2.2, "low": 2, "high": 2.4},
         "hotSpots": %s, "changes": %1$s, "next": ["afina apply"], "seconds": 9,
         "samples": {"original": [2, 2.2], "tuned": [0.9, 1]}, "progress": [{"seconds": 3, "speedup": 2}],
         "refusals": [{"place": "a.c:1:1", "id": "call", "message": "%s"}]}\
        """
            .formatted(spots, ATTACK));
    assertThat(shell.afina("report").out()).isEqualTo("afina-out/report.html\n");

    for (String scheme : List.of("1", "0")) {
      String page =
          new Browser(shell)
              .open("afina-out/report.html", "--blink-settings=preferredColorScheme=" + scheme);
      assertThat(page)
          .containsSubsequence(
              "2.20× as fast",
              "afina apply",
              "tiled",
              "for (2 * a)",
              "fused",
              "for (2 * b)",
              "refused")
          .contains(
              "/* &lt;script&gt;document",
              scheme.equals("1") ? "fill=\"#1c2329\"" : "fill=\"#e3e8ec\"")
          .doesNotContain("pwned")
          .doesNotContainPattern(">\\s*<img");
      assertThat(Browser.plots(page)).hasSize(3).first().asString().contains("&lt;img src=x", "60");
    }
  }

  @Test
  void theProfileIsShownBeforeAndAfterWithItsNamesAsText() throws Exception {
    storeResult(
        """
        {"format": 1, "verdict": "faster", "speedup": {"estimate": 2, "low": 1.9, "high": 2.1},
         "profile": {"rest": 0.25,
          "account": [{"name": "%1$s", "file": "%2$s", "share": 0.75, "seconds": 1.5, "secondsAfter": 0.5,
           "notes": [{"kind": "lost", "place": "a.c:7", "message": "%1$s", "advice": "Inline it."}]}],
          "before": {"seconds": 2,
           "loops": [{"file": "a.c", "line": 7, "lastLine": 9, "share": 0.6, "seconds": 1.2}],
           "lines": [{"file": "a.c", "line": 8, "procedure": "%1$s", "share": 0.4, "seconds": 0.8}]},
          "after": {"seconds": 1, "procedures": [{"name": "kernel", "share": 0.5, "seconds": 0.5}],
           "loops": [{"file": "a.c", "line": 7, "lastLine": 9, "share": 0.3, "seconds": 0.3}]}}}\
        """
            .formatted(ATTACK, FILE));
    shell.afinaInProcess("report");

    String page = new Browser(shell).open("afina-out/report.html");
    assertThat(page)
        .containsSubsequence(
            "Where the time went", "75.0%", "lost at a.c:7: &lt;script", "Inline it.")
        .containsSubsequence("25.0%", "the rest", "In the tuned program", "kernel")
        .containsSubsequence("a.c:7–9", "1.200 s", "0.300 s", "a.c:8", "40.0%")
        .doesNotContain("pwned")
        .doesNotContainPattern(">\\s*<img");
    assertThat(Browser.plots(page))
        .singleElement()
        .asString()
        .contains("&lt;script", "1.5", "tuned");
  }

  @Test
  void aFolderWithoutAUsableResultIsRefused() throws Exception {
    assertThat(shell.afinaInProcess("report").err()).contains("[no-result]");
    storeResult("{\"format\": 1, ");
    assertThat(shell.afinaInProcess("report").err()).contains("result.json is damaged");
    storeResult("{\"format\": 2}");
    assertThat(shell.afinaInProcess("report").err()).contains("[other-format]");
  }

  @Test
  void theLatestRecordLeadsAndADamagedEarlierOneIsNamed() throws Exception {
    Files.setLastModifiedTime(storeResult("{"), FileTime.fromMillis(0));
    shell.write("afina-out/speculation.json", "{\"format\": 1, \"nests\": []}");
    assertThat(shell.afinaInProcess("report").status()).isZero();
    assertThat(shell.read("afina-out/report.html"))
        .containsSubsequence("<h1", "0 of 0 nests", "<h2>Earlier", "result.json is damaged");
  }

  @Test
  void theUsersOwnReportIsNotReplaced() throws Exception {
    shell.write("main.c", "int main(void) { return 0; }\n");
    shell.write("report.html", "<title>Mine</title>");
    assertThat(shell.afinaInProcess("tune", "main.c", "--out", ".").err())
        .contains("report.html is not from Afina");
    assertThat(shell.afinaInProcess("report", "--out", ".").err())
        .contains("report.html is not from Afina");
  }

  @Test
  void twoRunsAtOnceShareAHistoryThatIsListedShownAndPruned() throws Exception {
    shell.write(
        FILE,
        "#include <stdio.h>\nint main(void) {\n  for (int i = 0; i < 9; i++) puts(\"\");\n}\n");
    shell.run(
        List.of(
            "sh",
            "-c",
            "\"$0\" tune \"$1\" --out a & \"$0\" tune \"$1\" --out b; wait",
            Shell.LAUNCHER.toString(),
            FILE));

    assertThat(shell.read("a/report.html")).contains("Nothing to try", "puts").doesNotContain(FILE);
    assertThat(shell.afinaInProcess("history").out().lines())
        .hasSize(3)
        .last()
        .asString()
        .contains("nothing-to-try", "afina tune '" + FILE);
    assertThat(shell.afinaInProcess("history", "show", "2").out()).contains("Nothing to try: ");
    assertThat(shell.afinaInProcess("history", "prune").status()).isEqualTo(2);
    assertThat(shell.afinaInProcess("history", "prune", "--older-than", "1d").out())
        .contains("0 runs");
    assertThat(shell.afinaInProcess("history", "prune", "--keep", "1").out()).contains("1 run.");
    assertThat(
            new ObjectMapper()
                .readTree(shell.afinaInProcess("history", "--json").out())
                .findValuesAsText("id"))
        .containsExactly("2");
    assertThat(shell.afinaInProcess("history", "show", "1").err()).contains("[no-such-run]");
  }
}
