package dev.afina.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.BadInput;
import dev.afina.tuner.out.OutFolder;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The report on what an out folder holds: a tuning, a speculative run, an evaluation, or several.
 */
public record Report(OutFolder out) {
  public static final Path EVALUATION = Path.of("evaluation.json");
  public static final Path SPECULATION = Path.of("speculation.json");

  public Path file() {
    return out.pathOf(OutFolder.REPORT);
  }

  /** Writes the report again, if there is one to replace. */
  public static void update(OutFolder out) throws IOException {
    if (Files.isWritable(out.folder())
        && out.isIntact(OutFolder.REPORT)
        && out.isIntact(OutFolder.RESULT)) {
      new Report(out).write();
    }
  }

  /** The latest record leads. An earlier one that cannot be read is only named. */
  public void write() throws IOException {
    List<Path> records =
        Stream.of(OutFolder.RESULT, SPECULATION, EVALUATION)
            .filter(name -> out.find(name).isPresent())
            .sorted(Comparator.comparingLong(name -> -out.pathOf(name).toFile().lastModified()))
            .toList();
    if (records.isEmpty()) {
      throw new BadInput(
          "no-result",
          out.folder()
              + " holds no result of Afina's; run `afina tune` or `afina speculate` first");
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
    out.store(OutFolder.REPORT, html.toString().getBytes(UTF_8));
  }

  private Page pageOf(Path name) throws IOException {
    Json stored = read(name);
    if (name.equals(SPECULATION)) {
      return SpeculationPage.of(stored);
    }
    if (name.equals(EVALUATION)) {
      return EvaluationPage.of(stored);
    }
    if (!stored.has("earlierWinner")) {
      return new TuningPage(stored, out.changes()).page();
    }
    Page latest = new TuningPage(stored, Optional.empty()).page();
    return out.isIntact(OutFolder.WINNER_RESULT)
        ? latest.followedBy(new TuningPage(read(OutFolder.WINNER_RESULT), out.changes()).page())
        : latest;
  }

  private Json read(Path name) throws IOException {
    Path file = out.pathOf(name);
    return Json.parse(Files.readAllBytes(file), file.toString());
  }
}
