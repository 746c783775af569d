package dev.afina.tuner.compare;

import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Output;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * Compares exit statuses, standard output and written files byte for byte, but for what has been
 * seen to vary between runs of the original. Standard error is not compared.
 */
public final class Comparison {

  private static final double MEASURED_BYTES_PER_SECOND = 5e6;

  private final Map<String, Mask> masks = new HashMap<>();

  private final Map<String, ByteMask> byteMasks = new HashMap<>();

  /** The runs whose files have other names each time, as with a date in them. */
  private final Set<Integer> renaming = new HashSet<>();

  /** The runs that do not even write the same number of files each time. */
  private final Set<Integer> unsteady = new HashSet<>();

  /** The files that two runs of the original have both written. */
  private final Set<String> commonNames = new HashSet<>();

  /** Those that only one has written, without their digits. */
  private final Set<String> passingNames = new HashSet<>();

  private boolean anyOrder;

  /** The same output of two trials. Its mask goes by {@code key}. */
  private record Pair(String key, Output expected, Output actual) {
    boolean exists() {
      return expected.exists() && actual.exists();
    }

    Path expectedFile() {
      return Path.of(expected.file());
    }

    Path actualFile() {
      return Path.of(actual.file());
    }

    boolean isBinary() throws IOException {
      return ByteMask.isBinary(expectedFile());
    }

    Mismatch mismatch(LineTest test) throws IOException {
      return Mismatch.between(expected, actual, test);
    }
  }

  /** From now on lines may change places, as those of several processes do. */
  public void allowAnyOrder() {
    anyOrder = true;
    masks.values().forEach(Mask::allowAnyOrder);
  }

  /**
   * Leaves out of later comparisons what differs by more than {@code tolerance} between two runs of
   * the original.
   */
  public void learn(Outcome one, Outcome other, Tolerance tolerance) throws IOException {
    for (int run = 0; run < one.endings().size(); run++) {
      List<Output> ours = onlyIn(one, other, run);
      List<Output> theirs = onlyIn(other, one, run);
      if (ours.size() + theirs.size() > 0) {
        (ours.size() == theirs.size() ? renaming : unsteady).add(run);
      }
      Stream.concat(ours.stream(), theirs.stream())
          .forEach(output -> passingNames.add(withoutDigits(output)));
    }
    for (Pair pair : pairs(one, other)) {
      if (pair.expected().name().equals(pair.actual().name())) {
        commonNames.add(pair.expected().name());
      }
      if (pair.exists() && !pair.isBinary()) {
        maskOf(pair).learn(pair.mismatch(tolerance::accepts), tolerance);
      } else if (pair.exists() && tolerance.isExact()) {
        byteMaskOf(pair).learn(pair.expectedFile(), pair.actualFile());
      }
    }
  }

  /** What is left out, as a phrase; empty if nothing is. More than single numbers is named. */
  public Optional<String> masked() {
    Set<String> named = new TreeSet<>();
    masks.forEach((key, mask) -> {
      if (mask.leavesOutLines()) {
        named.add("lines of " + key + " that come and go");
      }
    });
    byteMasks.forEach((key, mask) -> {
      if (!mask.isEmpty()) {
        named.add((mask.leavesOutAll() ? "all of " : "some bytes of ") + key);
      }
    });
    if (!unsteady.isEmpty()) {
      named.add("files that come and go");
    }
    return named.isEmpty() && masks.values().stream().allMatch(mask -> mask.size() == 0)
        ? Optional.empty()
        : Optional.of(
            "but for what varies by itself, such as times"
                + named.stream()
                    .limit(LastBits.MOST_NAMED)
                    .map(", and "::concat)
                    .collect(Collectors.joining()));
  }

  /**
   * How {@code actual} first differs from {@code expected}, as a sentence; empty if it does not.
   * Real numbers may be off by {@code tolerance}.
   */
  public Optional<String> difference(Outcome expected, Outcome actual, Tolerance tolerance)
      throws IOException {
    return difference(expected, actual, pair -> difference(pair, tolerance::accepts));
  }

  /** The same, where results may be off by what the {@code yardstick} allows. */
  public Optional<String> difference(Outcome expected, Outcome actual, Yardstick yardstick)
      throws IOException {
    return difference(
        expected,
        actual,
        pair -> {
          // Most runs of a winner write the same bytes, which need not be measured again.
          long checksum = checksumOf(pair.actualFile());
          if (yardstick.hasPassed(pair.key(), checksum)
              || difference(pair, LineTest.NEVER).isEmpty()
              || !yardstick.judges(pair.key())) {
            return Optional.empty();
          }
          Optional<String> found =
              difference(
                  pair, (one, other, masked) -> yardstick.accepts(pair.key(), one, other, masked));
          if (found.isEmpty()) {
            yardstick.notePassed(pair.key(), checksum);
          }
          return found;
        });
  }

  /** From a run of the original as the user builds it, and one of its strict build. */
  public Yardstick yardstick(Outcome plain, Outcome strict, Tolerance tolerance)
      throws IOException {
    Yardstick yardstick = new Yardstick(tolerance);
    for (Pair pair : pairs(plain, strict)) {
      if (pair.exists() && difference(pair, LineTest.NEVER).isPresent()) {
        LineTest measuring =
            (one, other, masked) -> {
              yardstick.measure(pair.key(), one, other, masked);
              return true;
            };
        // What is left is a line that only one of them has, after which no lines correspond.
        if (pair.isBinary()
            || maskOf(pair)
                .firstDifference(pair.mismatch(LineTest.NEVER).asComplete(), measuring)
                .isPresent()) {
          yardstick.leaveOut(pair.key());
        }
      }
    }
    return yardstick;
  }

  /**
   * About how long it takes to make a {@link #yardstick} from two such runs, and to hold a winner
   * to it.
   */
  public double secondsToMeasure(Outcome plain, Outcome strict) throws IOException {
    long bytes = 0;
    for (Pair pair : pairs(plain, strict)) {
      if (pair.exists() && !pair.isBinary() && difference(pair, LineTest.NEVER).isPresent()) {
        bytes += Files.size(pair.expectedFile());
      }
    }
    return bytes / MEASURED_BYTES_PER_SECOND;
  }

  /** The most that {@link #secondsToMeasure(Outcome, Outcome)} can be for this {@code run}. */
  public double secondsToMeasure(Outcome run) throws IOException {
    long bytes = 0;
    for (Pair pair : pairs(run, run)) {
      bytes += pair.exists() && !pair.isBinary() ? Files.size(pair.expectedFile()) : 0;
    }
    return bytes / MEASURED_BYTES_PER_SECOND;
  }

  /** How the exit statuses differ, if they do. */
  public static Optional<String> endings(Outcome expected, Outcome actual) {
    return expected.endings().equals(actual.endings())
        ? Optional.empty()
        : Optional.of(
            "it "
                + actual.ending().phrase()
                + ", where the original "
                + expected.ending().phrase());
  }

  private interface PairTest {
    Optional<String> difference(Pair pair) throws IOException;
  }

  private Optional<String> difference(Outcome expected, Outcome actual, PairTest test)
      throws IOException {
    Optional<String> found = endings(expected, actual).or(() -> unpaired(expected, actual));
    for (Iterator<Pair> rest = pairs(expected, actual).iterator();
        found.isEmpty() && rest.hasNext(); ) {
      Pair pair = rest.next();
      if (pair.exists()) {
        found = test.difference(pair).map(how -> pair.key() + " " + how);
      } else if (pair.expected().exists() != pair.actual().exists()) {
        found = Optional.of(pair.key() + " is left by only one of the two runs");
      }
    }
    return found;
  }

  private Optional<String> difference(Pair pair, LineTest test) throws IOException {
    if (pair.isBinary()) {
      return byteMaskOf(pair).firstDifference(pair.expectedFile(), pair.actualFile());
    }
    Mask mask = maskOf(pair);
    return mask.firstDifference(
        mask.isBlank()
            ? Mismatch.between(pair.expected(), pair.actual(), test, 1)
            : pair.mismatch(test),
        test);
  }

  private Optional<String> unpaired(Outcome expected, Outcome actual) {
    for (int run = 0; run < expected.endings().size(); run++) {
      List<Output> ours = onlyIn(expected, actual, run);
      List<Output> theirs = onlyIn(actual, expected, run);
      boolean excused =
          unsteady.contains(run)
              || (ours.size() == theirs.size() && (ours.isEmpty() || renaming.contains(run)));
      Optional<Output> unmatched =
          Stream.concat(ours.stream(), theirs.stream())
              .filter(output ->
                  !excused
                      || (commonNames.contains(output.name())
                          && !passingNames.contains(withoutDigits(output))))
              .findFirst();
      if (unmatched.isPresent()) {
        return Optional.of(unmatched.get().name() + " was written by only one of the two runs");
      }
    }
    return Optional.empty();
  }

  private static String withoutDigits(Output output) {
    return output.name().replaceAll("\\d", "");
  }

  private List<Pair> pairs(Outcome expected, Outcome actual) {
    List<Pair> pairs = new ArrayList<>();
    for (int run = 0; run < expected.endings().size(); run++) {
      String suffix = expected.endings().size() > 1 ? " of run " + (run + 1) : "";
      Map<String, Output> others = byName(actual, run);
      byName(expected, run)
          .forEach((name, output) ->
              Optional.ofNullable(others.get(name))
                  .ifPresent(other -> pairs.add(new Pair(name + suffix, output, other))));
      List<Output> ours = onlyIn(expected, actual, run);
      List<Output> theirs = onlyIn(actual, expected, run);
      for (int index = 0;
          renaming.contains(run) && ours.size() == theirs.size() && index < ours.size();
          index++) {
        pairs.add(
            new Pair(
                "file " + (index + 1) + " with a varying name" + suffix,
                ours.get(index),
                theirs.get(index)));
      }
    }
    return pairs;
  }

  private static List<Output> onlyIn(Outcome one, Outcome other, int run) {
    Map<String, Output> own = byName(one, run);
    own.keySet().removeAll(byName(other, run).keySet());
    return List.copyOf(own.values());
  }

  private static Map<String, Output> byName(Outcome outcome, int run) {
    Map<String, Output> outputs = new LinkedHashMap<>();
    outcome.outputs().stream()
        .filter(output -> output.run() == run)
        .forEach(output -> outputs.put(output.name(), output));
    return outputs;
  }

  private static long checksumOf(Path file) throws IOException {
    try (CheckedInputStream stream =
        new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
      stream.transferTo(OutputStream.nullOutputStream());
      return stream.getChecksum().getValue();
    }
  }

  private ByteMask byteMaskOf(Pair pair) {
    return byteMasks.computeIfAbsent(pair.key(), _ -> new ByteMask());
  }

  private Mask maskOf(Pair pair) {
    return masks.computeIfAbsent(pair.key(), _ -> new Mask(anyOrder));
  }
}
