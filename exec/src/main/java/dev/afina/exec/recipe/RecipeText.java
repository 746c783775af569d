package dev.afina.exec.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.BadInput;
import dev.afina.exec.Labels;
import dev.afina.exec.process.ShellWords;
import dev.afina.exec.trial.SourceKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The stored form of a {@link Recipe}: a line for each fact, whose words a shell's {@code read} can
 * split. scripts/launch reads it too.
 */
public final class RecipeText {
  private static final int FORMAT = 1;
  private static final String HEADING = "afina-recipe";
  private static final long MOST_BYTES = 1 << 20;
  private static final Pattern REMARK = Pattern.compile("(?:^|(?<!\\\\)\\s)#\\s*(.*)");
  private static final Pattern VARIABLE = Pattern.compile("([A-Za-z_]\\w*)=([\\w.:=,-]*)");

  private RecipeText() {}

  /** The text of a recipe that has no winner yet. */
  public static String head() {
    return """
    %s %d
    # How `afina launch` builds this program faster. Each build proves the steps again,
    # and `afina check` tells whether they still hold.
    """
        .formatted(HEADING, FORMAT);
  }

  /**
   * {@code text} with {@code winner} in place of the one for its processor. All else is kept.
   *
   * @param encoding turns a new line into what {@code text} holds
   */
  public static String with(String text, Recipe.Winner winner, UnaryOperator<String> encoding) {
    String end = text.contains("\r\n") ? "\r\n" : "\n";
    String own = encoding.apply(String.join(end, linesOf(winner))) + end;
    List<String> parts = new ArrayList<>(List.of(text.split("(?m)^(?=\\h*processor\\h)", -1)));
    for (int at = 1; at < parts.size(); at++) {
      String first = parts.get(at).lines().findFirst().orElseThrow();
      if (Recipe.words(first).equals(encoding.apply("processor " + winner.processor()))) {
        parts.set(at, own + (at < parts.size() - 1 ? end : ""));
        return String.join("", parts);
      }
    }
    return text.stripTrailing() + end + end + own;
  }

  private static List<String> linesOf(Recipe.Winner winner) {
    Recipe.Settings settings = winner.settings();
    List<String> lines =
        new ArrayList<>(
            List.of(
                "processor " + winner.processor(),
                "  measured " + Recipe.words(winner.measured())));
    new TreeMap<>(settings.tunedWith())
        .forEach((kind, words) -> lines.add(line("tuned-with " + Labels.of(kind), words)));
    new TreeMap<>(settings.compilers())
        .forEach((kind, name) -> lines.add(line("compiler " + Labels.of(kind), List.of(name))));
    new TreeMap<>(settings.flags())
        .forEach((kind, words) -> lines.add(line("flags " + Labels.of(kind), words)));
    if (!settings.linkFlags().isEmpty()) {
      lines.add(line("link-flags", settings.linkFlags()));
    }
    new TreeMap<>(settings.variables())
        .forEach((name, value) -> lines.add(line("variable", List.of(name + "=" + value))));
    if (settings.largestStack()) {
      lines.add("  largest-stack");
    }
    if (settings.hugeStaticData()) {
      lines.add("  huge-static-data");
    }
    for (Recipe.Step step : winner.steps()) {
      List<String> words = new ArrayList<>(List.of(step.file(), step.procedure()));
      step.fields().forEach((name, value) -> words.add(name + "=" + value));
      lines.add(line("step", words) + "  # " + Recipe.words(step.remark()));
    }
    return lines;
  }

  private static String line(String start, List<String> words) {
    return words.stream()
        .map(word -> " " + word.replaceAll("[\\s\\\\'\"#]", "\\\\$0"))
        .collect(Collectors.joining("", "  " + start, ""));
  }

  /** What is no recipe is {@link BadInput}, with its line. */
  public static Recipe read(Path file) throws IOException {
    if (Files.size(file) > MOST_BYTES) {
      throw new BadInput("bad-recipe", file + " is larger than the limit of 1 MiB for a recipe");
    }
    List<String> lines =
        new String(Files.readAllBytes(file), UTF_8).replaceFirst("^\uFEFF", "").lines().toList();
    List<WinnerReader> winners = new ArrayList<>();
    boolean hasHeading = false;
    for (int at = 0; at < lines.size(); at++) {
      String line = lines.get(at).strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      try {
        if (!hasHeading) {
          requireFormat(Recipe.words(line));
          hasHeading = true;
        } else if (line.matches("processor\\s.*")) {
          winners.add(new WinnerReader(rest(line)));
        } else if (winners.isEmpty()) {
          throw fault("a `processor` line must come first");
        } else {
          winners.getLast().add(line);
        }
      } catch (BadInput fault) {
        throw new BadInput(
            fault.id().equals("other-format") ? fault.id() : "bad-recipe",
            "%s:%d: %s".formatted(file, at + 1, fault.getMessage()),
            fault);
      }
    }
    if (winners.isEmpty()) {
      throw fault(file + " holds no winner");
    }
    return new Recipe(winners.stream().map(WinnerReader::winner).toList());
  }

  private static void requireFormat(String line) {
    if (!line.startsWith(HEADING + " ")) {
      throw fault("a recipe begins with `%s %d`".formatted(HEADING, FORMAT));
    }
    if (!rest(line).equals(Integer.toString(FORMAT))) {
      throw new BadInput(
          "other-format",
          "it has format %s, and this Afina reads format %d".formatted(rest(line), FORMAT));
    }
  }

  private static String rest(String line) {
    return Recipe.words(line.replaceFirst("\\S+", ""));
  }

  private static BadInput fault(String message) {
    return new BadInput("bad-recipe", message);
  }

  private static final class WinnerReader {
    private final String processor;
    private final Map<SourceKind, List<String>> tunedWith = new TreeMap<>();
    private final Map<SourceKind, String> compilers = new TreeMap<>();
    private final Map<SourceKind, List<String>> flags = new TreeMap<>();
    private final List<String> linkFlags = new ArrayList<>();
    private final Map<String, String> variables = new TreeMap<>();
    private final List<Recipe.Step> steps = new ArrayList<>();
    private String measured = "";
    private boolean largestStack;
    private boolean hugeStaticData;

    WinnerReader(String processor) {
      this.processor = processor;
    }

    void add(String line) {
      if (line.matches("measured\\s.*")) {
        measured = rest(line);
        return;
      }
      Matcher remark = REMARK.matcher(line);
      boolean hasRemark = remark.find();
      List<String> words = ShellWords.split(hasRemark ? line.substring(0, remark.start()) : line);
      switch (words.getFirst()) {
        case "tuned-with" -> tunedWith.put(kindIn(words), from(2, words));
        case "compiler" -> compilers.put(kindIn(words), from(2, words).getFirst());
        case "flags" -> flags.put(kindIn(words), from(2, words));
        case "link-flags" -> linkFlags.addAll(from(1, words));
        case "variable" -> addVariable(from(1, words).getFirst());
        case "largest-stack" -> largestStack = true;
        case "huge-static-data" -> hugeStaticData = true;
        case "step" -> addStep(words, hasRemark ? remark.group(1) : "");
        default -> throw fault("no line of a recipe begins with `" + words.getFirst() + "`");
      }
    }

    private static SourceKind kindIn(List<String> words) {
      return Labels.parse(SourceKind.class, from(1, words).getFirst(), "language");
    }

    private static List<String> from(int first, List<String> words) {
      if (words.size() <= first) {
        throw fault("this `" + words.getFirst() + "` line ends too soon");
      }
      return words.subList(first, words.size());
    }

    private void addVariable(String word) {
      Matcher setting = VARIABLE.matcher(word);
      if (!setting.matches()) {
        throw fault("`" + word + "` is no NAME=VALUE of letters, digits and . : = , -");
      }
      variables.put(setting.group(1), setting.group(2));
    }

    private void addStep(List<String> words, String remark) {
      Map<String, String> fields = new LinkedHashMap<>();
      for (String word : from(3, words)) {
        int equals = word.indexOf('=');
        if (equals < 1) {
          throw fault("`" + word + "` is no NAME=VALUE");
        }
        fields.put(word.substring(0, equals), word.substring(equals + 1));
      }
      steps.add(new Recipe.Step(words.get(1), words.get(2), fields, remark));
    }

    Recipe.Winner winner() {
      return new Recipe.Winner(
          processor,
          measured,
          new Recipe.Settings(
              tunedWith, compilers, flags, linkFlags, variables, largestStack, hugeStaticData),
          steps);
    }
  }
}
