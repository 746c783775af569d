package dev.afina.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.core.BadInput;
import dev.afina.core.change.AtomicWrite;
import dev.afina.core.change.ChangeFolder;
import dev.afina.core.result.ResultFolder;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The report on what an out folder holds: a tuning, a speculative run, an evaluation, or several.
 */
public record Report(Path folder) {
  public static final String EVALUATION = "evaluation.json";

  public Path file() {
    return folder.resolve("report.html");
  }

  public void write() throws IOException {
    List<Page> pages = new ArrayList<>();
    Optional<Json> result = read(ResultFolder.RESULT);
    if (result.isPresent()) {
      pages.add(new TuningPage(result.get(), new ChangeFolder(folder).read()).page());
    }
    read("speculation.json").map(SpeculationPage::of).ifPresent(pages::add);
    read(EVALUATION).map(EvaluationPage::of).ifPresent(pages::add);
    Page page =
        pages.stream()
            .reduce(Page::followedBy)
            .orElseThrow(() ->
                new BadInput(
                    "no-result",
                    folder + " holds no result; run `afina tune` or `afina speculate` first"));
    StringOutput html = new StringOutput();
    TemplateEngine.createPrecompiled(ContentType.Html).render("page.jte", page, html);
    AtomicWrite.write(file(), html.toString().getBytes(UTF_8));
  }

  private Optional<Json> read(String name) throws IOException {
    Path stored = folder.resolve(name);
    return Files.exists(stored)
        ? Optional.of(Json.parse(Files.readAllBytes(stored), stored.toString()))
        : Optional.empty();
  }
}
