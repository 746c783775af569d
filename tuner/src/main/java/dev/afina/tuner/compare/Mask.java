package dev.afina.tuner.compare;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What varies in one output from one run of the original to the next. */
final class Mask {
  private static final int QUOTE_LIMIT = 100;
  private static final int MOST_REWORDINGS = 100;

  private final Map<String, Set<Integer>> fieldsByKind = new HashMap<>();

  /** Kinds of line that come and go. */
  private final Set<String> passingKinds = new HashSet<>();

  private final Set<Rewording> rewordings = new LinkedHashSet<>();

  /** Places at which a line has other words altogether. */
  private final Set<Integer> rewordedLines = new HashSet<>();

  private boolean anyOrder;

  Mask(boolean anyOrder) {
    this.anyOrder = anyOrder;
  }

  void allowAnyOrder() {
    anyOrder = true;
  }

  /** Masks what differs by more than {@code tolerance} between two runs of the original. */
  void learn(Mismatch mismatch, Tolerance tolerance) {
    if (!mismatch.complete()) {
      return;
    }
    Mismatch changed = mismatch.withoutMoved();
    anyOrder |=
        changed.first().isEmpty() && changed.second().isEmpty() && !mismatch.first().isEmpty();
    Mismatch telling = anyOrder ? changed : mismatch;
    learnRewordings(telling);
    Map<String, List<Line>> first = byKind(telling.first());
    Map<String, List<Line>> second = byKind(telling.second());
    Set<Integer> unpaired = learnFrom(first, second, tolerance);
    unpaired.retainAll(learnFrom(second, first, tolerance));
    rewordedLines.addAll(unpaired);
  }

  private void learnRewordings(Mismatch mismatch) {
    Set<String> ours = mismatch.first().stream().map(Line::shape).collect(Collectors.toSet());
    Set<String> theirs = mismatch.second().stream().map(Line::shape).collect(Collectors.toSet());
    Map<Integer, Line> others =
        mismatch.second().stream().collect(Collectors.toMap(Line::number, line -> line));
    for (Line line : mismatch.first()) {
      Line other = others.get(line.number());
      if (other != null && rewordings.size() < MOST_REWORDINGS) {
        // Lines that the other run has elsewhere may only have moved.
        boolean unmatched = !theirs.contains(line.shape()) && !ours.contains(other.shape());
        Rewording.between(line, other)
            .filter(found -> unmatched || !found.numbersVary())
            .ifPresent(rewordings::add);
      }
    }
  }

  private Line reworded(Line line) {
    return rewordings.stream()
        .filter(rewording -> rewording.fits(line))
        .findFirst()
        .map(rewording -> rewording.steadyPart(line))
        .orElse(line);
  }

  /** Whether whole lines are left out, and not only some of their numbers. */
  boolean leavesOutLines() {
    return !passingKinds.isEmpty();
  }

  /** Returns the places of the lines in {@code ours} that have no like in {@code theirs}. */
  private Set<Integer> learnFrom(
      Map<String, List<Line>> ours, Map<String, List<Line>> theirs, Tolerance tolerance) {
    Set<Integer> unpaired = new HashSet<>();
    ours.forEach((kind, lines) -> {
      List<Line> others = theirs.getOrDefault(kind, List.of());
      if (others.size() == lines.size()) {
        for (int index = 0; index < lines.size(); index++) {
          learnFields(kind, lines.get(index).fields(), others.get(index).fields(), tolerance);
        }
      } else {
        passingKinds.add(kind);
        if (others.isEmpty()) {
          lines.forEach(line -> unpaired.add(line.number()));
        }
      }
    });
    return unpaired;
  }

  private void learnFields(
      String kind, List<String> ours, List<String> theirs, Tolerance tolerance) {
    for (int index = 0; index < Math.min(ours.size(), theirs.size()); index++) {
      if (!tolerance.accepts(ours.get(index), theirs.get(index))) {
        fieldsByKind.computeIfAbsent(kind, _ -> new HashSet<>()).add(index);
      }
    }
  }

  private Map<String, List<Line>> byKind(List<Line> lines) {
    return lines.stream()
        .map(this::reworded)
        .sorted(anyOrder ? Comparator.comparing(Line::text) : Comparator.comparingInt(Line::number))
        .collect(Collectors.groupingBy(Line::kind));
  }

  /** Whether the first line that differs decides a comparison. */
  boolean isBlank() {
    return !anyOrder && size() == 0;
  }

  /** How many fields and kinds of line are masked. */
  int size() {
    return passingKinds.size()
        + rewordings.size()
        + fieldsByKind.values().stream().mapToInt(Set::size).sum();
  }

  /** The first difference that the mask does not cover. */
  Optional<String> firstDifference(Mismatch mismatch, LineTest test) {
    Mismatch telling = anyOrder ? mismatch.withoutMoved() : mismatch;
    Iterator<Masked> expected = masked(telling.first());
    Iterator<Masked> actual = masked(telling.second());
    while (expected.hasNext() || actual.hasNext()) {
      Optional<Masked> wanted = next(expected);
      Optional<Masked> found = next(actual);
      if (wanted.isEmpty() || found.isEmpty() || !agree(wanted.get(), found.get(), test)) {
        return Optional.of("has " + quote(found) + " in place of " + quote(wanted));
      }
    }
    return mismatch.complete() ? Optional.empty() : Optional.of("differs in too many lines");
  }

  private record Masked(Line line, String steadyPart) {}

  private boolean agree(Masked expected, Masked actual, LineTest test) {
    return expected.steadyPart().equals(actual.steadyPart())
        || test.accepts(
            expected.line(),
            actual.line(),
            fieldsByKind.getOrDefault(expected.line().kind(), Set.of()));
  }

  private static Optional<Masked> next(Iterator<Masked> lines) {
    return lines.hasNext() ? Optional.of(lines.next()) : Optional.empty();
  }

  private Iterator<Masked> masked(List<Line> lines) {
    Stream<Masked> steady =
        lines.stream()
            .map(this::reworded)
            .filter(line -> !rewordedLines.contains(line.number()))
            .filter(line -> passingKinds.isEmpty() || !passingKinds.contains(line.kind()))
            .map(line -> new Masked(line, steadyPart(line)));
    return (anyOrder ? steady.sorted(Comparator.comparing(Masked::steadyPart)) : steady).iterator();
  }

  private String steadyPart(Line line) {
    Set<Integer> varying = fieldsByKind.isEmpty() ? null : fieldsByKind.get(line.kind());
    if (varying == null) {
      return line.text();
    }
    List<String> fields = line.fields();
    return IntStream.range(0, fields.size())
        .filter(index -> !varying.contains(index))
        .mapToObj(fields::get)
        .collect(Collectors.joining(" ", line.shape() + " ", ""));
  }

  private static String quote(Optional<Masked> masked) {
    if (masked.isEmpty()) {
      return "nothing";
    }
    Line line = masked.get().line();
    String text = line.text().strip().replaceAll("[^ -~]", "?");
    String shown = text.length() > QUOTE_LIMIT ? text.substring(0, QUOTE_LIMIT) + "..." : text;
    return "\"" + shown + "\" (line " + line.number() + ")";
  }
}
