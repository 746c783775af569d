package dev.afina.frontend.fortran;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.afina.frontend.Directives;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Refusal;
import dev.afina.ir.Version;
import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Request;
import dev.afina.refactor.Hoist;
import dev.afina.refactor.Interchange;
import dev.afina.refactor.Parallelize;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.Reverse;
import dev.afina.refactor.Tile;
import dev.afina.refactor.UnrollFully;
import dev.afina.refactor.optimize.FileOptimizer;
import dev.afina.refactor.optimize.LoopAtLine;
import dev.afina.refactor.optimize.Optimized;
import dev.afina.refactor.source.LoopRefactorer;
import dev.afina.transform.OperandInlining;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Rewrites the loop marked "here" for one build, and runs the result in that build and in others.
 *
 * <p>An example starts with {@code == title}. Its settings follow, and then its files, each after
 * {@code -- name}. The last file has the loop.
 */
class OtherBuildsTest {
  private static final Map<String, Refactoring> REFACTORINGS =
      Map.of(
          "hoist", new Hoist(),
          "interchange", new Interchange(List.of()),
          "parallelize", new Parallelize(),
          "reverse", new Reverse(),
          "tile", new Tile(4),
          "unroll", new UnrollFully());

  @TempDir Path folder;

  record Example(String title, List<String> settings, Map<String, String> files) {
    static Example parse(String text) {
      List<String> parts = List.of(text.split("(?m)^-- ", -1));
      Map<String, String> files = new LinkedHashMap<>();
      parts.stream()
          .skip(1)
          .map(part -> part.split("\n", 2))
          .forEach(file -> files.put(file[0], file[1]));
      List<String> head = parts.getFirst().lines().toList();
      return new Example(head.getFirst(), head, files);
    }

    List<String> all(String key) {
      return settings.stream()
          .filter(line -> line.startsWith(key + ":"))
          .map(line -> line.substring(key.length() + 1).strip())
          .toList();
    }

    String name() {
      return List.copyOf(files.keySet()).getLast();
    }

    String program() {
      return List.copyOf(files.values()).getLast();
    }

    String flags() {
      return String.join(" ", all("flags"));
    }

    @Override
    public String toString() {
      return title;
    }
  }

  static List<Example> examples() throws IOException {
    List<Example> examples = new ArrayList<>();
    for (String topic :
        List.of(
            "declarations",
            "directives",
            "flow",
            "functions",
            "kinds",
            "macros",
            "modules",
            "names")) {
      try (InputStream stream =
          OtherBuildsTest.class.getResourceAsStream("builds/" + topic + ".txt")) {
        String text = new String(stream.readAllBytes(), StandardCharsets.ISO_8859_1);
        Stream.of(text.split("(?m)^== ", -1)).skip(1).map(Example::parse).forEach(examples::add);
      }
    }
    return examples;
  }

  @ParameterizedTest
  @MethodSource("examples")
  void printsTheSameInEveryBuild(Example example) throws Exception {
    FortranFixture fixture = new FortranFixture(folder);
    for (Map.Entry<String, String> file : example.files.entrySet()) {
      fixture.write(file.getKey(), file.getValue());
    }
    if (!example.all("refused").isEmpty()) {
      assertThatExceptionOfType(Refusal.class)
          .isThrownBy(() -> rewritten(example, fixture))
          .satisfies(refusal -> assertThat(refusal.reason().id()).isIn(example.all("refused")));
      return;
    }
    String rewritten = rewritten(example, fixture);
    assertThat(rewritten).isNotEqualTo(example.program());
    example.all("has").forEach(text -> assertThat(rewritten).contains(text));
    example.all("lacks").forEach(text -> assertThat(rewritten).doesNotContain(text));
    // The file's own conditionals are no test of Afina's.
    assertThat(count("#if", rewritten) > count("#if", example.program()))
        .as(rewritten)
        .isEqualTo(example.all("has").stream().anyMatch(text -> text.startsWith("#if")));
    for (String flags :
        Stream.concat(Stream.of(example.flags()), example.all("also").stream()).toList()) {
      assertThat(output(example, rewritten, flags, fixture))
          .as("with '%s':%n%s", flags, rewritten)
          .isEqualTo(output(example, example.program(), flags, fixture));
    }
  }

  private static int count(String word, String text) {
    return text.split(word, -1).length;
  }

  private static String rewritten(Example example, FortranFixture fixture) throws IOException {
    String text = example.program();
    SourceUnit unit = fixture.read(example.name(), text, words("-fopenmp " + example.flags()));
    Site site = LoopAtLine.find(unit, count("\n", text.substring(0, text.indexOf("! here"))));
    if (example.all("version").contains("inlined") && site instanceof Site.Read read) {
      // Only plans that pack operands do this, and no request asks for those.
      Version version = FortranFixture.copyOf(OperandInlining.apply(read.nest()));
      return unit.file().edited(List.of(read.writer().tuned(version, Directives.OPEN_MP)));
    }
    if (example.all("refactor").isEmpty()) {
      return tuned(unit, site);
    }
    try (LoopRefactorer refactorer = new LoopRefactorer(unit, site)) {
      return unit.file()
          .edited(refactorer.apply(REFACTORINGS.get(example.all("refactor").getFirst())).edits());
    }
  }

  private static String tuned(SourceUnit unit, Site site) {
    if (site instanceof Site.Unread unread) {
      throw new Refusal(unread.reason());
    }
    Request request =
        new Request(Set.of(Request.Option.INTRA_TILE, Request.Option.PARALLEL), OptionalInt.of(4));
    Optimized optimized =
        new FileOptimizer(request, new Machine(2, 32, 16, 32 << 10, 512 << 10), Directives.OPEN_MP)
            .optimize(unit.file(), List.of(site));
    assertThat(new SourceFile(unit.file().path(), optimized.stored()).text())
        .isEqualTo(unit.file().text());
    return optimized.stored();
  }

  private static String output(
      Example example, String program, String flags, FortranFixture fixture) throws Exception {
    List<String> others =
        example.files.keySet().stream()
            .filter(name -> name.matches("(?i).*\\.f90") && !name.equals(example.name()))
            .toList();
    return fixture.output(others, example.name(), program, words(flags));
  }

  private static String[] words(String flags) {
    return Stream.of(flags.split(" ", -1)).filter(word -> !word.isEmpty()).toArray(String[]::new);
  }
}
