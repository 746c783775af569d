package dev.afina.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class FileSetTest {
  @TempDir Path folder;

  private FileSet files(String... namesAndTexts) throws IOException {
    List<Path> names = new ArrayList<>();
    for (int index = 0; index < namesAndTexts.length; index += 2) {
      names.add(Path.of(namesAndTexts[index]));
      Files.writeString(folder.resolve(names.getLast()), namesAndTexts[index + 1]);
    }
    return new FileSet(folder, names, List.of("-DN=1"), List.of("-lblas"), List.of());
  }

  @Test
  void modulesComeBeforeTheirUsers() throws IOException {
    FileSet set =
        files(
            "main.f90", "program p; USE, non_intrinsic :: Solver\r\nuse iso_c_binding\r\nend",
            "body.f90", "submodule (solver) body\ncontains\nmodule procedure step\nend",
            "solver.f90", "module solver ! the top\n  use kinds, only: wp\nend module solver",
            "kinds.f", "\uFEFF      MODULE KINDS\r\n      END");
    assertThat(set.read(Map.of()))
        .extracting(source -> source.file().path().toString())
        .containsExactly("kinds.f", "solver.f90", "main.f90", "body.f90");
  }

  @Test
  void largeLocalsStayOffTheStackOnlyWhereAfinaBringsOpenMp() throws IOException {
    String flag = "-fmax-stack-var-size=65536";
    FileSet serial = files("a.f90", "end");
    assertThat(serial.read(Map.of()).getFirst().compilation().flags()).contains(flag);
    assertThat(serial.read(Map.of("FFLAGS", "-O2")).getFirst().compilation().flags())
        .containsExactly("-O2", "-DN=1");
    FileSet threaded = files("a.f90", "end", "b.f", "C$OMP PARALLEL");
    assertThat(threaded.read(Map.of()).getFirst().compilation().flags()).doesNotContain(flag);
  }

  @Test
  void theBuildLineCompilesEachLanguageWithItsOwnFlags() throws IOException {
    FileSet set = files("my main.f90", "include 'sizes.inc'", "part.c", "");
    List<Source> sources =
        set.read(Map.of("CC", "clang", "CFLAGS", "-O1 -fopenmp", "FFLAGS", "-O2"));
    assertThat(
            new FileSetCommands(set, sources)
                .line(Map.of(sources.getFirst().path(), Path.of("out/main.f90"))))
        .isEqualTo(
            "clang -iquote . -O1 -fopenmp -DN=1 -c part.c -o part.c.o && gfortran -O2 -DN=1 -I."
                + " out/main.f90 part.c.o -o 'my main' -fopenmp -lblas -lm");
  }
}
