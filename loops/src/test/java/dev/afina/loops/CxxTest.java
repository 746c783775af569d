package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.Resource;
import dev.afina.frontend.Directives;
import dev.afina.frontend.Probe;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.Edit;
import dev.afina.refactor.optimize.Optimized;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** C++ as scientists write it, and its hazards. */
class CxxTest {
  private static final Pattern EXPECTATION = Pattern.compile("for .*// ([a-z -]+)$");
  private static final String TEXT = new Resource(CxxTest.class, "ordinary.cpp").text();
  private static final List<String> FLAGS = List.of("-std=c++20", "-fopenmp");

  @TempDir Path folder;

  @Test
  void eachLoopIsChangedOrRefusedAsItsCommentSays() throws Exception {
    Specimen program = new Specimen(folder, "ordinary.cpp", TEXT);
    List<Site> sites = program.readWith(FLAGS).sites();
    List<String> lines = TEXT.lines().toList();
    List<String> expected = new ArrayList<>();
    List<String> actual = new ArrayList<>();
    for (Site site : sites) {
      Matcher comment = EXPECTATION.matcher(lines.get(site.origin().line() - 1));
      if (comment.find()) {
        expected.add(site.origin().line() + " " + comment.group(1));
        actual.add(
            site.origin().line()
                + " "
                + verdictOn(site, program, comment.group(1).equals("changes")));
      }
    }
    assertThat(actual)
        .hasSize((int) lines.stream().filter(EXPECTATION.asPredicate()).count())
        .isEqualTo(expected);

    Specimen tuned = program.with(program.optimized(Specimen.tilesAndThreads(), sites).stored());
    for (String build : List.of("-DNDEBUG", "-DSINGLE", "-DN=17", "-DMAGNETIC", "-DFLUX(x)=(x)")) {
      assertThat(tuned.output("-std=c++20", build))
          .as(build)
          .isEqualTo(program.output("-std=c++20", build));
    }
    assertThat(tuned.outputOf("clang++-19", "-std=c++20", "-ffp-contract=off"))
        .isEqualTo(program.outputOf("clang++-19", "-std=c++20", "-ffp-contract=off"));
  }

  private static String verdictOn(Site site, Specimen program, boolean mustChange) {
    if (site instanceof Site.Unread unread) {
      return unread.reason().id();
    }
    return mustChange
            && program.optimized(Specimen.tilesAndThreads(), List.of(site)).nests().getFirst()
                instanceof Optimized.Rewritten
        ? "changes"
        : "is read";
  }

  @Test
  void aFileThatClangCannotReadIsLeftAlone() throws Exception {
    Specimen program =
        new Specimen(
            folder,
            "broken.cpp",
"""
#include "missing.hpp"
void f(real *a) { for (int i = 0; i < 9; i++) a[i] = 0; }
""");

    assertThat(program.read().sites())
        .singleElement()
        .isInstanceOfSatisfying(
            Site.Unread.class, site -> assertThat(site.reason().message()).contains("missing.hpp"));
  }

  @Test
  void aHeaderIsReadWithTheInstantiationsOfAFileThatIncludesIt() throws Exception {
    String header =
        """
        #pragma once
        template <class T> void twice(T (&a)[9][9]) {
          for (int j = 0; j < 9; j++)
            for (int i = 0; i < 9; i++) a[i][j] = 2 * a[i][j] + j / T(2);
        }
        """;
    Specimen main =
        new Specimen(
            folder,
            "main.cpp",
            """
            #include <cstdio>
            #include "twice.hpp"
            double a[9][9];
            int b[9][9];
            int main() { twice(a); twice(b); std::printf("%g %d\\n", a[1][3], b[1][3]); }
            """);
    Files.writeString(folder.resolve(main.name()), main.text());

    Files.writeString(
        folder.resolve("twice.hpp"), new Specimen(folder, "twice.hpp", header).tiledBy(4).text());

    assertThat(main.output()).isEqualTo("1.5 1\n");
  }

  @Test
  void aProbeInATemplateCallsTheRuntimeInC() throws Exception {
    Specimen program =
        new Specimen(
            folder,
            "probed.cpp",
            """
            #include <cstdio>
            namespace mesh {
            template <class T> void clear(T *a) {
              for (int i = 0; i < 9; i++) a[i] = 0;
            }
            }
            extern "C" void afina_enter(int id) { std::printf("in %d", id); }
            extern "C" void afina_leave(int) {}
            int main() { double a[9]; mesh::clear(a); }
            """);
    SourceUnit unit = program.read();
    Edit probe =
        ((Site.Read) unit.sites().getFirst())
            .writer()
            .probed(new Probe(7, List.of()), Optional.empty(), Directives.COMPILER_HINTS);

    assertThat(program.with(unit.file().edited(List.of(probe))).output()).isEqualTo("in 7");
  }
}
