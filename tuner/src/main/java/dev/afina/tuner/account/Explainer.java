package dev.afina.tuner.account;

import dev.afina.exec.Labels;
import dev.afina.exec.profile.Category;
import dev.afina.exec.profile.Frame;
import dev.afina.exec.profile.Sample;
import dev.afina.exec.trial.SourceKind;
import dev.afina.tuner.Remark;
import dev.afina.tuner.account.Account.Note;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says what came of the time of one procedure or category. */
final class Explainer {
  /** A note or a caller with less of the entry's time is left out. */
  private static final double LEAST_PART = 0.05;

  private static final int MOST_NAMED = 3;

  /** Whatever may be a loop in C or in Fortran, an array section included. */
  private static final Pattern LOOP =
      Pattern.compile("(?i)\\b(?:for|while|do|go ?to|forall|where)\\b|\\bdo\\d|[(,]\\s*:");

  private final Sources sources;

  /** By file, each with the winners first, and then the narrowest. */
  private final Map<String, List<Remark>> remarks;

  Explainer(Sources sources, List<Remark> remarks) {
    this.sources = sources;
    this.remarks =
        remarks.stream()
            .sorted(
                Comparator.comparing(Remark::kind)
                    .thenComparingInt(it -> it.lastLine() - it.firstLine()))
            .collect(Collectors.groupingBy(it -> it.file().toString()));
  }

  /**
   * The costliest first. If the winner has {@code halved} the time of a library or the kernel,
   * there is nothing to advise.
   */
  List<Note> notesOn(CostCentre centre, List<Sample> samples, boolean halved) {
    List<Note> notes = new ArrayList<>();
    if (centre.category() == Category.PROGRAM) {
      notes.addAll(notesOf(Shares.by(samples, this::ownRemark)));
      List<Sample> others = samples.stream().filter(it -> ownRemark(it).isEmpty()).toList();
      if (!others.isEmpty()) {
        notes.add(noteOf(causeOf(centre, others), others, ""));
        notes.addAll(notesOf(Shares.by(others, this::callingLoop)));
      }
    } else {
      notes.add(categoryNote(centre.category(), samples, halved));
    }
    notes.sort(Comparator.comparingDouble(Note::share).reversed());
    double least = Math.min(LEAST_PART * Shares.sum(samples), notes.getFirst().share());
    return notes.stream().filter(note -> note.share() >= least).toList();
  }

  private Optional<Remark> remarkAt(Frame frame) {
    return remarks.getOrDefault(frame.file(), List.of()).stream()
        .filter(it -> it.firstLine() <= frame.line() && frame.line() <= it.lastLine())
        .findFirst();
  }

  /** A loop that has won stands for all that it calls. */
  private Optional<Remark> ownRemark(Sample sample) {
    List<Frame> frames = CostCentre.ownFrames(sample, sources);
    return frames.stream()
        .flatMap(frame -> remarkAt(frame).stream())
        .filter(it -> it.kind() == Remark.Kind.WON)
        .findFirst()
        .or(() -> frames.stream().findFirst().flatMap(this::remarkAt));
  }

  private Stream<Frame> callers(Sample sample) {
    List<Frame> frames = CostCentre.ownFrames(sample, sources);
    // The body of a parallel loop has its own procedure for a caller.
    return sample.category() == Category.PROGRAM
        ? frames.stream().dropWhile(it -> it.procedure().equals(frames.getFirst().procedure()))
        : frames.stream();
  }

  private Optional<Remark> callingLoop(Sample sample) {
    return callers(sample).findFirst().flatMap(this::remarkAt);
  }

  private List<Note> notesOf(List<Shares.Of<Remark>> ranked) {
    return ranked.stream()
        .map(it ->
            new Note(
                Labels.of(it.key().kind()),
                placeOf(it.key()),
                it.share(),
                it.key().id(),
                it.key().message(),
                it.key().advice()))
        .toList();
  }

  private String placeOf(Remark remark) {
    return sources.place(remark.file().toString(), remark.firstLine());
  }

  private Cause causeOf(CostCentre centre, List<Sample> samples) {
    if (centre.file().isEmpty()) {
      return Cause.NO_LINES;
    }
    Path file = Path.of(centre.file());
    if (SourceKind.of(file).isPresent() && !sources.changeable().contains(file)) {
      return Cause.OUTSIDE_SOURCES;
    }
    if (isStraightLine(centre, samples)) {
      return Cause.STRAIGHT_LINE_CODE;
    }
    return sources.changeable().contains(file) ? Cause.NO_LOOP_TRIED : Cause.INCLUDED_FILE;
  }

  /** Whether the text shows no loop from the procedure's head down to its last sampled line. */
  private boolean isStraightLine(CostCentre centre, List<Sample> samples) {
    List<Integer> sampled =
        samples.stream()
            .map(sample -> CostCentre.ownFrames(sample, sources).getFirst().line())
            .sorted()
            .toList();
    List<String> lines = sources.linesOf(centre.file()).orElse(List.of());
    Pattern head =
        Pattern.compile(
            "(?i)(?:^|[\\w*]\\s*)\\b" + Pattern.quote(centre.name()) + "\\s*(?:[(&]|$)");
    for (int line = sampled.getLast(); line > 0 && line <= lines.size(); line--) {
      String text = lines.get(line - 1);
      if (LOOP.matcher(text).find()) {
        return false;
      }
      if (line <= sampled.getFirst() && head.matcher(text).find()) {
        return true;
      }
    }
    return false;
  }

  private Note categoryNote(Category category, List<Sample> samples, boolean halved) {
    String functions =
        category == Category.LIBRARY
            ? ""
            : named(
                samples,
                sample ->
                    sample.stack().stream()
                        .findFirst()
                        .filter(frame -> frame.file().isEmpty())
                        .map(Frame::procedure));
    // The kernel's page faults lie in no library's function.
    String where = category == Category.KERNEL ? "partly in " : "in ";
    Note note =
        noteOf(
            Cause.valueOf(category.name()), samples, functions.isEmpty() ? "" : where + functions);
    return halved
        ? new Note(Labels.of(Remark.Kind.WON), "", note.share(), note.id(), note.message(), "")
        : note;
  }

  private Note noteOf(Cause cause, List<Sample> samples, String functions) {
    String callers =
        named(
            samples,
            sample ->
                callers(sample)
                    .findFirst()
                    .map(frame ->
                        remarkAt(frame)
                            .map(loop -> "the loop at " + placeOf(loop))
                            .orElse(frame.procedure())));
    String message =
        Stream.of(
                cause.description(),
                functions,
                callers.isEmpty()
                    ? ""
                    : (cause == Cause.KERNEL ? "caused by " : "called from ") + callers)
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(", "));
    return new Note(
        Labels.of(Remark.Kind.BLOCKED),
        "",
        Shares.sum(samples),
        Labels.of(cause),
        message.isEmpty() ? Cause.LIBRARY.description() : message,
        cause.advice());
  }

  /** The costliest few names, as a phrase: "a, b and c". */
  private static String named(List<Sample> samples, Function<Sample, Optional<String>> name) {
    List<Shares.Of<String>> all = Shares.by(samples, name);
    double least = LEAST_PART * Shares.sum(samples);
    List<String> names =
        new ArrayList<>(
            all.stream()
                .filter(it -> it.share() >= least)
                .limit(MOST_NAMED)
                .map(Shares.Of::key)
                .toList());
    if (names.isEmpty()) {
      return "";
    }
    if (all.stream().skip(names.size()).mapToDouble(Shares.Of::share).sum() >= least) {
      names.add("others");
    }
    String last = names.removeLast();
    return names.isEmpty() ? last : String.join(", ", names) + " and " + last;
  }
}
