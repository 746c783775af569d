package dev.afina.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.AtomicWrite;
import dev.afina.exec.BadInput;
import dev.afina.tuner.change.ChangeFolder;
import dev.afina.tuner.result.ResultFolder;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The report on what an out folder holds: a tuning, a speculative run, an evaluation, or several.
 */
public record Report(Path folder) {
  public static final String EVALUATION = "evaluation.json";
  private static final String SPECULATION = "speculation.json";

  public Path file() {
    return folder.resolve(ResultFolder.REPORT);
  }

  /** The latest record leads. An earlier one that cannot be read is only named. */
  public void write() throws IOException {
    List<Path> records =
        Stream.of(ResultFolder.RESULT, SPECULATION, EVALUATION)
            .map(folder::resolve)
            .filter(Files::exists)
            .sorted(Comparator.comparingLong(record -> -record.toFile().lastModified()))
            .toList();
    if (records.isEmpty()) {
      throw new BadInput(
          "no-result", folder + " holds no result; run `afina tune` or `afina speculate` first");
    }
    Page page = pageOf(records.getFirst());
    for (Path earlier : records.subList(1, records.size())) {
      try {
        page = page.followedBy(pageOf(earlier));
      } catch (BadInput unreadable) {
        page =
            page.followedBy(
                Page.of(earlier.toString(), String.valueOf(unreadable.getMessage()), List.of()));
      }
    }
    StringOutput html = new StringOutput();
    TemplateEngine.createPrecompiled(ContentType.Html).render("page.jte", page, html);
    AtomicWrite.write(file(), html.toString().getBytes(UTF_8));
  }

  private Page pageOf(Path record) throws IOException {
    Json stored = Json.parse(Files.readAllBytes(record), record.toString());
    return switch (record.getFileName().toString()) {
      case SPECULATION -> SpeculationPage.of(stored);
      case EVALUATION -> EvaluationPage.of(stored);
      default -> new TuningPage(stored, new ChangeFolder(folder).read()).page();
    };
  }
}
