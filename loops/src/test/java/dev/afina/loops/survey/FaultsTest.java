package dev.afina.loops.survey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.InternalErrors;
import dev.afina.frontend.Language;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceFiles;
import dev.afina.loops.FrontEnds;
import dev.afina.refactor.optimize.NestSurvey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A fault in Afina costs one nest or one file. */
class FaultsTest {
  private static final String NEST =
      "dimension a(9, 9)\ndo j = 1, 9\ndo i = 1, 9\na(i, j) = 0\nend do\nend do\nend\n";

  @TempDir Path folder;

  private Compilation compilation() {
    return new Compilation(List.of("gfortran"), List.of(), folder, List.of());
  }

  @Test
  void theLoopsInsideAFaultyNestAreStillSurveyed() throws IOException {
    Path file = Files.writeString(folder.resolve("a.f90"), NEST);
    List<Site> sites =
        FrontEnds.of(Language.FORTRAN).read(SourceFiles.read(file), compilation()).sites();

    List<NestSurvey.Entry<Integer>> entries =
        NestSurvey.of(sites, Duration.ofSeconds(10), (site, _) -> 1 / (site.depth() - 2));

    assertThat(((NestSurvey.OutOfReach<Integer>) entries.getFirst()).reason().id())
        .isEqualTo(InternalErrors.ID);
    assertThat(entries.getLast()).isInstanceOf(NestSurvey.Modelled.class);
  }

  @Test
  void theFilesAfterAFaultyOneAreReportedInOrder() throws Exception {
    SequencedMap<Path, Path> names = new LinkedHashMap<>();
    for (String name : List.of("a.f90", "faulty.f90", "c.f90")) {
      names.put(Files.writeString(folder.resolve(name), NEST), Path.of(name));
    }
    FileSurvey.Build build =
        file -> {
          if (file.endsWith("faulty.f90")) {
            throw new IllegalStateException();
          }
          return compilation();
        };

    List<String> seen = new ArrayList<>();
    TreeSurvey.run(
        new FileSurvey(build, false),
        names,
        report ->
            seen.add(
                switch (report) {
                  case FileReport.Read read -> read.nests().getFirst().origin().file();
                  case FileReport.Skipped skipped -> skipped.id();
                  case FileReport.Unsupported _ -> FileReport.Unsupported.ID;
                }));

    assertThat(seen).containsExactly("a.f90", InternalErrors.ID, "c.f90");
  }
}
