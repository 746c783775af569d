package dev.afina.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.afina.exec.BadInput;
import dev.afina.exec.workload.ProjectFile;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.InternalErrors;
import dev.afina.frontend.Language;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceFiles;
import dev.afina.jit.plan.Plan;
import dev.afina.layout.profile.Fdata;
import dev.afina.loops.FrontEnds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Seeded mutations of good input never crash or hang a parser. {@code -Dafina.fuzz=N} tries more.
 */
final class ParserFuzzTest {
  private static final int INPUTS = Integer.getInteger("afina.fuzz", 600);
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final String NOISE = "()[]{}'\"&;!:,=%*/.#\\$+-<>\n\r\t 019e_\u00e9\u00ff";

  private static final String FDATA =
      "1 main 1a 1 step/1 0 0 1000\n1 step/1 2c 1 step/1 40 3 17\n0 [unknown] 0 1 a\\ b 0 0 1\n";

  private static final String PROJECT =
      """
      sources = ["src/**/*.{f90,c}"]
      build = "make -j2"
      program = "solver"
      threads = 2
      [slurm]
      time = "01:00"
      jobs = 3
      [[run]]
      command = './solver < in'
      cwd = "case"
      env = { N = 3 }
      outputs = ["out/a.dat"]
      ignore = ['Elapsed: (.*)']
      """;

  @TempDir Path folder;

  private interface Parser {
    void read(Path file) throws Exception;
  }

  /** {@code name}'s parser gets one in {@code rarity} of the inputs. */
  private void fuzz(String name, List<String> seeds, int rarity, Parser parser) throws IOException {
    Random random = new Random(name.hashCode());
    AtomicInteger accepted = new AtomicInteger();
    for (int input = 0; input < INPUTS / rarity; input++) {
      String text = mutated(seeds, random);
      Path file = Files.writeString(folder.resolve(name), text, ISO_8859_1);
      assertThatCode(() ->
              assertTimeoutPreemptively(
                  PATIENCE,
                  () -> {
                    try {
                      parser.read(file);
                      accepted.incrementAndGet();
                    } catch (BadInput refusal) {
                      assertThat(refusal).hasMessageMatching("(?s).+");
                    }
                  }))
          .as("input %d:%n%s", input, text)
          .doesNotThrowAnyException();
    }
    assertThat(accepted).as("inputs that got past the first checks").hasPositiveValue();
  }

  private static String mutated(List<String> seeds, Random random) {
    StringBuilder text = new StringBuilder(seeds.get(random.nextInt(seeds.size())));
    for (int left = 1 + random.nextInt(4); left > 0 && !text.isEmpty(); left--) {
      int at = random.nextInt(text.length());
      int end = Math.min(text.length(), at + 1 + random.nextInt(1 << random.nextInt(7)));
      String other = seeds.get(random.nextInt(seeds.size()));
      int from = random.nextInt(other.length());
      switch (random.nextInt(6)) {
        case 0 -> text.delete(at, end);
        case 1 -> text.insert(at, text.substring(at, end).repeat(1 << random.nextInt(8)));
        case 2 -> text.insert(at, other, from, Math.min(other.length(), from + random.nextInt(80)));
        case 3 -> text.insert(at, random.nextBoolean() ? "2147483648" : "99999999999999999999");
        case 4 -> text.insert(at, NOISE.charAt(random.nextInt(NOISE.length())));
        default -> text.setCharAt(at, NOISE.charAt(random.nextInt(NOISE.length())));
      }
    }
    return text.toString();
  }

  private static List<String> programs(String suffix) throws IOException {
    List<String> texts = new ArrayList<>();
    for (String place : List.of("bench/programs", "cli/src/test/resources/dev/afina/cli/hazards")) {
      try (Stream<Path> files = Files.list(Shell.CHECKOUT.resolve(place))) {
        for (Path file : files.filter(it -> it.toString().endsWith(suffix)).sorted().toList()) {
          texts.add(Files.readString(file, ISO_8859_1));
        }
      }
    }
    return texts;
  }

  @ParameterizedTest
  @CsvSource({".f90, 1", ".f, 2"})
  void fortran(String suffix, int rarity) throws IOException {
    Compilation compilation = new Compilation(List.of("gfortran"), List.of(), folder, List.of());
    fuzz(
        "input" + suffix,
        programs(suffix),
        rarity,
        file ->
            requireNoFault(
                FrontEnds.of(Language.FORTRAN)
                    .read(SourceFiles.read(file, file), compilation)
                    .sites()));
  }

  private static void requireNoFault(List<Site> sites) {
    for (Site site : sites) {
      if (site instanceof Site.Unread unread) {
        assertThat(unread.reason().id())
            .as(unread.reason().message())
            .isNotEqualTo(InternalErrors.ID);
      }
      requireNoFault(site.inner());
    }
  }

  @Test
  void profiles() throws IOException {
    fuzz(
        "input.fdata",
        List.of(FDATA),
        2,
        file -> Fdata.sumOf(List.of(file)).shareOutside(_ -> true));
  }

  @Test
  void projects() throws IOException {
    fuzz("afina.toml", List.of(PROJECT), 2, file -> ProjectFile.find(file.getParent()));
  }

  @Test
  void plans() throws IOException {
    fuzz(
        "plan",
        List.of("no-c2+early", "default", "late"),
        2,
        file -> Plan.parse(Files.readString(file, ISO_8859_1)));
  }
}
