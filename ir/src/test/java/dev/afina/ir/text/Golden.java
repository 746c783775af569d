package dev.afina.ir.text;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.afina.ir.Nest;
import dev.afina.ir.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Runs the cases in {@code .golden} files, as docs/ir.md describes. */
public final class Golden {
  private static final Pattern CASE =
      Pattern.compile(
          """
          === .+
          run (?<pass>\\S+) ?(?<options>.*)
          (?<input>(?s:.*?))
          ---
          (?<expected>(?s:.*))\
          """);

  /** Runs the pass that a case names, and gives its output as text. */
  public interface Passes {
    String run(Case given);
  }

  /**
   * The input of one case.
   *
   * @param printer has declared the variables of {@code nest}, so it declares only new ones
   */
  public record Case(String pass, String options, Nest nest, IrPrinter printer) {
    public List<String> words() {
      return options.isEmpty() ? List.of() : List.of(options.split(" +"));
    }

    public int number(int index) {
      return Integer.parseInt(words().get(index));
    }

    public IllegalArgumentException unknownPass() {
      return new IllegalArgumentException("the test of this package has no pass called " + pass);
    }
  }

  private Golden() {}

  /** A test for each case in the resources of the package of {@code test}. */
  public static List<DynamicTest> tests(Class<?> test, Passes passes) throws IOException {
    Path folder = Path.of("src/test/resources", test.getPackageName().split("\\."));
    return tests(folder, passes, Boolean.getBoolean("golden.update"));
  }

  static List<DynamicTest> tests(Path folder, Passes passes, boolean update) throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file :
          files.filter(each -> each.toString().endsWith(".golden")).sorted().toList()) {
        String[] cases = Files.readString(file).split("(?m)^(?==== )", -1);
        for (int k = 0; k < cases.length; k++) {
          int index = k;
          String name = file.getFileName() + " " + cases[k].lines().findFirst().orElse("");
          tests.add(
              DynamicTest.dynamicTest(name, () -> check(name, file, cases, index, passes, update)));
        }
      }
    }
    if (tests.isEmpty()) {
      throw new IOException("there is no .golden file in " + folder);
    }
    return tests;
  }

  private static void check(
      String name, Path file, String[] cases, int index, Passes passes, boolean update)
      throws IOException {
    Matcher parts = CASE.matcher(cases[index]);
    if (!parts.matches()) {
      throw new IOException(
          name + ": a case is '=== TITLE', 'run PASS', the input, '---' and the output");
    }
    String actual = output(name, parts, passes).strip();
    if (update) {
      cases[index] = cases[index].substring(0, parts.start("expected")) + actual + "\n\n";
      Files.writeString(file, String.join("", cases).strip() + "\n");
    } else {
      assertEquals(
          parts.group("expected").strip(),
          actual,
          name + " (-Dgolden.update accepts the new output)");
    }
  }

  private static String output(String name, Matcher parts, Passes passes) {
    Nest nest = IrParser.nest(name, parts.group("input"));
    IrPrinter printer = IrPrinter.brief();
    var unused = printer.print(nest);
    try {
      return passes.run(new Case(parts.group("pass"), parts.group("options"), nest, printer));
    } catch (Refusal refusal) {
      return "refused at line %d: %s: %s"
          .formatted(refusal.reason().origin().line(), refusal.reason().id(), refusal.getMessage());
    }
  }
}
