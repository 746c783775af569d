package dev.afina.loops.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.StatementRun;
import dev.afina.frontend.cxx.CxxFrontEnd;
import dev.afina.frontend.text.Edit;
import dev.afina.frontend.text.Marker;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Refusal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random C++ functions that allocate their own arrays. The property {@code scratchFiles} gives the
 * number of files.
 */
class ScratchArraysDifferentialTest {
  private static final int FILES = Integer.getInteger("scratchFiles", 2);
  private static final int FUNCTIONS_PER_FILE = 40;

  private static final String PRELUDE =
      """
      #include <cstdio>
      #include <cstdlib>
      #include <vector>
      struct Mesh { std::vector<double> x, y, f; std::vector<int> node; };
      static int fallbacks;
      template <class T> T *obtain(size_t n) { return static_cast<T *>(malloc(sizeof(T) * n)); }
      template <class T> void release(T **p) { if (*p != NULL) { free(*p); *p = NULL; } }
      static void run(double (*function)(Mesh &, double *, double *, int, bool)) {
        int ran = 0;
        for (int n : {0, 1, 5, 16, 37})
          for (int way = 0; way < 8; way++) {
            Mesh m;
            std::vector<double> p, q;
            for (int i = 0; i < 40; i++) {
              m.x.push_back(i * .37 - 5); m.y.push_back(1. / (i + 1)); m.f.push_back(i % 3);
              m.node.push_back(i * i % 11); p.push_back(3 - i * .21); q.push_back(i * .13);
            }
            double *others[] = {q.data(), p.data() + 1, m.x.data() + 1, m.f.data()};
            fallbacks = 0;
            double sum = function(m, p.data(), others[way / 2], n, way % 2);
            ran |= n > 5 && !fallbacks;
            for (int i = 0; i < 40; i++) sum = sum * .9 + m.x[i] + 2 * m.y[i] + 3 * m.f[i] + 5 * p[i] + 7 * q[i];
            std::printf("%a ", sum);
          }
        std::printf("\\n");
        if (ran) std::fprintf(stderr, "tuned\\n");
      }
      """;

  /** An array with {@code stride} elements for each iteration. */
  private record Scratch(String name, int stride, int kind) {
    String declaration() {
      String length = stride + " * n + " + stride;
      return List.of(
              "double *%s = obtain<double>(%s);",
              "double *%s = new double[%s];",
              "double *%s = (double *)calloc(%s, sizeof(double));",
              "double *%s = new double[%s]();",
              "std::vector<double> %s(%s);",
              "std::vector<double> %s(%s, 0.25);")
          .get(kind)
          .formatted(name, length);
    }

    boolean hasValues() {
      return kind >= 2;
    }

    String release() {
      return List.of("release(&%s);", "delete[] %s;", "free(%s);", "delete[] %s;", "", "")
          .get(kind)
          .formatted(name);
    }

    String element(Dice dice) {
      int offset = hasValues() && dice.chance(3) ? stride : dice.between(0, stride - 1);
      return "%s[%d * i + %d]".formatted(name, stride, offset);
    }
  }

  @Test
  void contractedArraysLeaveTheOriginalsBits(@TempDir Path folder) throws Exception {
    Toolchain toolchain = new Toolchain(folder);
    long ranTuned = 0;
    for (int file = 0; file < FILES; file++) {
      List<Long> seeds =
          LongStream.range((long) file * FUNCTIONS_PER_FILE, (file + 1L) * FUNCTIONS_PER_FILE)
              .boxed()
              .toList();
      String text =
          PRELUDE
              + seeds.stream()
                  .map(ScratchArraysDifferentialTest::function)
                  .collect(Collectors.joining())
              + seeds.stream()
                  .map("run(case%d);\n"::formatted)
                  .collect(Collectors.joining("", "int main() {\n", "}\n"));
      String tuned = tuned(text, toolchain.newFolder().resolve("scratch.cpp"), new Dice(~file));
      List<String> expected = toolchain.runCxx(text, List.of()).output().lines().toList();
      Toolchain.Printed printed =
          toolchain.runCxx(
              tuned,
              file % 2 == 0
                  ? List.of("-O2", "-march=native", "-fopenmp")
                  : List.of("-O0", "-fsanitize=address"));
      List<String> actual = printed.output().lines().toList();
      for (int at = 0; at < seeds.size(); at++) {
        assertThat(actual.get(at)).as(function(seeds.get(at))).isEqualTo(expected.get(at));
      }
      int unchanged = FUNCTIONS_PER_FILE - (tuned.split(Marker.TUNED.text(), -1).length - 1);
      ranTuned += printed.errors().lines().count() - unchanged;
    }
    System.out.printf(
        "%d functions with scratch arrays, %d ran tuned%n", FILES * FUNCTIONS_PER_FILE, ranTuned);
    assertThat(ranTuned).isGreaterThan(FILES * FUNCTIONS_PER_FILE / 6);
  }

  private static String tuned(String text, Path path, Dice dice) throws Exception {
    Files.writeString(path, text);
    SourceUnit unit =
        new CxxFrontEnd()
            .read(
                new SourceFile(path, text),
                new Compilation(
                    List.of("g++"), List.of("-std=c++20"), path.getParent(), List.of()));
    List<Edit> edits = new ArrayList<>();
    for (StatementRun run : unit.runs().get()) {
      if (run.members().getFirst().origin().line() > PRELUDE.lines().count()
          && run.members().size() > 1
          && run.scratchEnd(1).isPresent()) {
        try {
          Site.Read region = run.read(1, run.scratchEnd(1).getAsInt());
          VersionPicker picker = new VersionPicker(dice, Effort.CHOSEN.regionLimit());
          picker
              .pickInLanes(region.nest())
              .ifPresent(
                  pick -> edits.add(region.writer().tuned(pick.version(), picker.directives())));
        } catch (Refusal refusal) {
          assertThat(refusal.reason().id()).as(refusal.getMessage()).isNotEqualTo("internal-error");
        }
      }
    }
    return unit.file()
        .edited(edits)
        .replace("/* " + Marker.ORIGINAL.text() + " */", "fallbacks++;");
  }

  private static String function(long seed) {
    Dice dice = new Dice(seed);
    List<Scratch> arrays = new ArrayList<>();
    for (int count = dice.between(1, 3); count > 0; count--) {
      arrays.add(new Scratch("s" + count, dice.between(1, 3), dice.between(0, 5)));
    }
    List<String> lines =
        new ArrayList<>(
            List.of(
                "double case%d(Mesh &m, double *p, double *q, int n, bool flag) {".formatted(seed),
                "double total = 0;"));
    arrays.forEach(array -> lines.add(array.declaration()));
    lines.add("for (int i = 0; i < n; i++) {");
    for (Scratch array : arrays.stream().filter(each -> !each.hasValues()).toList()) {
      lines.add(
          "for (int c = 0; c < %d; c++) %s[%1$d * i + c] = c + %s;"
              .formatted(array.stride(), array.name(), outer(dice)));
    }
    lines.add(statement(dice, arrays) + " }");
    for (int loops = dice.between(1, 3); loops > 0; loops--) {
      lines.add(
          dice.chance(20)
              ? "if (flag)"
              : dice.chance(8) ? "for (int again = 0; again < 7; again++)" : "");
      lines.add("for (int i = %d; i < n; i++) {".formatted(dice.chance(4) ? 1 : 0));
      for (int count = dice.between(1, 3); count > 0; count--) {
        lines.add(
            (dice.chance(20) ? "if (" + value(dice, arrays) + " > 0.5) " : "")
                + statement(dice, arrays));
      }
      lines.add("}");
    }
    arrays.forEach(array -> lines.add(array.release()));
    lines.add("return total; }\n");
    return String.join("\n", lines);
  }

  private static String outer(Dice dice) {
    return dice.chance(12)
        ? dice.among(List.of("m.x[i + 1]", "m.f[m.node[i]]", "m.x[m.node[i]]", "total"))
        : dice.among(List.of("m.x[i]", "m.y[i]", "p[i]", "q[i]"));
  }

  private static String value(Dice dice, List<Scratch> arrays) {
    return dice.chance(60) ? dice.among(arrays).element(dice) : outer(dice);
  }

  private static String statement(Dice dice, List<Scratch> arrays) {
    String target =
        dice.chance(45)
            ? dice.among(arrays).element(dice)
            : dice.among(List.of("m.x[i]", "m.y[i]", "p[i]", "q[i]", "m.f[m.node[i]]", "total"));
    return "%s %s 0.5 * %s - 0.25 * %s;"
        .formatted(
            target, dice.among(List.of("=", "+=")), value(dice, arrays), value(dice, arrays));
  }
}
