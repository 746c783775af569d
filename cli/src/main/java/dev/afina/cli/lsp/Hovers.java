package dev.afina.cli.lsp;

import static java.util.stream.Collectors.joining;

import dev.afina.exec.BadInput;
import dev.afina.frontend.Site;
import dev.afina.loops.search.LoopTimes;
import dev.afina.refactor.Advice;
import dev.afina.refactor.LoopFacts;
import dev.afina.refactor.source.LoopRefactorer;
import dev.afina.tuner.history.History;
import dev.afina.tuner.history.Timing;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;

/** Says what is known of a loop: whether it is parallel, its strides, advice, and its time. */
record Hovers(Editor editor, Setup setup) {
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*\\[<&~$]|(?<![^\\W_])_");

  private record Paragraph(String label, String text) {}

  Hover on(OpenLoop loop) {
    List<Paragraph> paragraphs = new ArrayList<>();
    try (LoopRefactorer refactorer = loop.refactorer()) {
      LoopFacts facts = refactorer.facts();
      paragraphs.add(
          facts
              .whyNotParallel()
              .map(reason -> new Paragraph("Not parallel", loop.describe(reason)))
              .orElse(new Paragraph("Parallel", "no iteration depends on another")));
      if (!facts.strides().isEmpty()) {
        paragraphs.add(new Paragraph("Strides", strides(facts, loop.buffer())));
      }
      for (Advice advice : refactorer.advice()) {
        paragraphs.add(new Paragraph("Advice", loop.describe(advice.reason())));
      }
    }
    paragraphs.add(new Paragraph("Time", time(loop)));
    return new Hover(
        new MarkupContent(
            editor.showsMarkdown() ? MarkupKind.MARKDOWN : MarkupKind.PLAINTEXT,
            paragraphs.stream().map(this::written).collect(joining("\n\n"))));
  }

  private static String strides(LoopFacts facts, Buffer buffer) {
    return buffer.decoded(
        facts.strides().stream()
            .map(stride -> stride.array() + ": " + stride.step())
            .collect(joining("; ")));
  }

  /** Only whole nests are timed, so an inner loop shows the time of its nest. */
  private String time(OpenLoop loop) {
    try (History history = setup.openHistory()) {
      LoopTimes times = new LoopTimes(history, loop.buffer().path(), loop.unit().file());
      return loop.path().reversed().stream()
          .flatMap(
              site -> times.of(site).map(timing -> whose(site, loop) + phrase(timing)).stream())
          .findFirst()
          .orElse("not measured as it now stands; afina tune measures it");
    } catch (IOException | BadInput unusable) {
      return setup.explain(unusable);
    }
  }

  private static String whose(Site timed, OpenLoop loop) {
    return timed.depth() == loop.path().getLast().depth()
        ? ""
        : "the nest at line " + timed.origin().line() + " ";
  }

  private static String phrase(Timing timing) {
    String day = LocalDate.ofInstant(timing.measured(), ZoneId.systemDefault()).toString();
    if (timing.calls() == 0) {
      return "never ran, on " + day;
    }
    return String.format(
        Locale.ROOT,
        "took %s%s, %.0f%% of the run, on %s",
        duration(timing.seconds()),
        timing.calls() == Timing.UNCOUNTED
            ? ""
            : String.format(
                Locale.ROOT, " in %,d %s", timing.calls(), timing.calls() == 1 ? "call" : "calls"),
        100 * timing.share(),
        day);
  }

  private static String duration(double seconds) {
    return seconds < 1
        ? String.format(Locale.ROOT, "%.2f ms", 1e3 * seconds)
        : String.format(Locale.ROOT, "%.2f s", seconds);
  }

  private String written(Paragraph paragraph) {
    return editor.showsMarkdown()
        ? "**" + paragraph.label() + ":** " + MARKUP.matcher(paragraph.text()).replaceAll("\\\\$0")
        : paragraph.label() + ": " + paragraph.text();
  }
}
