package dev.afina.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Headless Chromium, which has run a page's scripts. */
public record Browser(Shell shell) {
  /** The document as it then stands, without the text of its scripts. */
  public String open(String page, String... options) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--enable-logging=stderr",
                "--user-data-dir=" + shell.scratch().resolve("browser"),
                "--dump-dom"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.addAll(List.of(options));
    command.add(shell.folder().resolve(page).toUri().toString());
    Finished shown = shell.run(command);
    assertThat(shown.status()).as(shown.err()).isZero();
    assertThat(shown.err()).as("script errors and blocked requests").doesNotContain(":CONSOLE");
    String document = new String(shown.out().getBytes(ISO_8859_1), UTF_8);
    int scripts = document.indexOf("<script>", document.lastIndexOf("</main>"));
    return document.substring(0, scripts);
  }

  /** The labels in each plot of an open {@code document}. */
  public static List<String> plots(String document) {
    return Pattern.compile("(?s)<svg.*?</svg>")
        .matcher(document)
        .results()
        .map(plot -> plot.group().replaceAll("<[^>]*>", " "))
        .toList();
  }
}
