package dev.afina.layout.profile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The sum of some profiles in the format that an instrumented binary writes.
 *
 * @param counts by the first six fields of a line: a branch's two ends
 */
public record Fdata(Map<String, Long> counts) {
  private static final String END = "[0-2] ((?:\\\\.|[^ \\\\])++) \\p{XDigit}+";
  private static final Pattern BRANCH =
      Pattern.compile("(" + END + " " + END + ") \\d+ (\\d{1,18})");

  /** The lines to ignore: headers, and the memory loads that perf may add. */
  private static final Pattern OTHER_LINE = Pattern.compile("[3-5] .*|boltedcollection|");

  public static Fdata sumOf(List<Path> files) throws IOException {
    Map<String, Long> counts = new LinkedHashMap<>();
    for (Path file : files) {
      String text = Files.readString(file, ISO_8859_1);
      if (text.startsWith("no_lbr")) {
        throw new BadInput(
            "no-branches", file + " holds samples without branches; use `afina layout record`");
      }
      if (!text.endsWith("\n")) {
        throw damaged(file);
      }
      for (String line : text.lines().filter(OTHER_LINE.asMatchPredicate().negate()).toList()) {
        Matcher branch = BRANCH.matcher(line);
        if (!branch.matches()) {
          throw damaged(file);
        }
        counts.merge(branch.group(1), Long.valueOf(branch.group(4)), Long::sum);
      }
    }
    return new Fdata(counts);
  }

  public static BadInput damaged(Path file) {
    return new BadInput(
        "damaged-profile",
        file
            + " is cut short, or is no profile of BOLT's; record it again, and let the program end"
            + " by itself");
  }

  /** The part of its branches that begin in functions that are not {@code known}. */
  public double shareOutside(Predicate<String> known) {
    Map<Boolean, Long> sums =
        counts.entrySet().stream()
            .filter(it -> it.getKey().startsWith("1 "))
            .collect(
                Collectors.partitioningBy(
                    it -> known.test(it.getKey().split(" ", -1)[1]),
                    Collectors.summingLong(Map.Entry::getValue)));
    long outside = sums.getOrDefault(false, 0L);
    return outside / (double) Math.max(1, outside + sums.getOrDefault(true, 0L));
  }

  public void write(Path file) throws IOException {
    Files.write(
        file,
        counts.entrySet().stream().map(it -> it.getKey() + " 0 " + it.getValue()).toList(),
        ISO_8859_1);
  }
}
