package dev.afina.cli.recipe;

import static dev.afina.cli.recipe.Projects.FORTRAN_STEP;
import static dev.afina.cli.recipe.Projects.edit;
import static dev.afina.cli.recipe.Projects.runsTuned;
import static dev.afina.cli.recipe.Projects.sh;
import static dev.afina.cli.recipe.Projects.writeRecipe;
import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.Finished;
import dev.afina.cli.Shell;
import dev.afina.exec.Host;
import dev.afina.exec.recipe.Recipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code afina launch} in real builds. */
final class LaunchIT {
  private static final String MAKE = "make -s -j8 CC='afina launch gcc' ";

  private Shell shell;

  @BeforeEach
  void open(@TempDir Path temporary) throws IOException {
    shell = Projects.user(temporary).in("my project");
  }

  private String plainOutput(String files) throws Exception {
    return sh(shell, "gcc -O2 " + files + " -o plain && ./plain").out();
  }

  @Test
  void aStepIsFollowedWithTheAuthorsLinesDiagnosticsAndDependencies() throws Exception {
    Projects.writeC(shell);
    edit(shell, "sweep.c", "int line(void) {", "int line(void) { int unused;");
    String source = shell.read("sweep.c");
    Finished built = sh(shell, MAKE + "CFLAGS='-O2 -g -Wall -MMD'");
    assertThat(built.err())
        .contains("sweep.c:9:", "int line(void) { int unused;")
        .containsOnlyOnce("warning");
    assertThat(shell.outputOf("./app")).isEqualTo(plainOutput("*.c")).endsWith(" 9\n");
    assertThat(shell.read("sweep.c")).isEqualTo(source);
    assertThat(shell.read("sweep.o")).contains("lanes");
    assertThat(runsTuned(shell, "app")).isTrue();
    assertThat(shell.read("sweep.d"))
        .startsWith("sweep.o: sweep.c limit.h ")
        .contains("my\\ project/limit.c", "/afina.recipe");
    assertThat(
            shell
                .outputOf("objdump", "--dwarf=decodedline", "sweep.o")
                .lines()
                .filter(line -> line.matches("sweep\\.c +\\d+ .*")))
        .isNotEmpty()
        .allMatch(line -> line.matches("sweep\\.c +[2-9] .*"));
    Files.delete(shell.folder().resolve(Recipe.NAME));
    sh(shell, MAKE);
    assertThat(runsTuned(shell, "app")).isFalse();
  }

  @Test
  void aChangedCalleeRebuildsItsInlinersWithoutDependencyFiles() throws Exception {
    Projects.writeC(shell);
    sh(shell, MAKE);
    edit(shell, "limit.c", "x * x", "3 * x * x");
    assertThat(sh(shell, MAKE).err()).isEmpty();
    assertThat(shell.outputOf("./app")).isEqualTo(plainOutput("*.c"));
    assertThat(runsTuned(shell, "app")).isTrue();
  }

  @Test
  void anotherCalleeOrOtherFlagsForItGetTheOriginal() throws Exception {
    Projects.writeC(shell);
    shell.write("other.c", "void limit(double x, double *flux) { *flux = x / 3; }\n");
    sh(shell, MAKE + "LIMIT=other.o");
    assertThat(shell.outputOf("./app")).isEqualTo(plainOutput("main.c sweep.c other.c"));
    sh(shell, "afina launch gcc -O2 -DDAMPING=5 -c limit.c && gcc main.o sweep.o limit.o -o app");
    assertThat(shell.outputOf("./app"))
        .isEqualTo(plainOutput("-DDAMPING=5 main.c sweep.c limit.c"));
  }

  @Test
  void aStepSurvivesOtherEditsAndWarnsOnceWhenItIsIllegal() throws Exception {
    Projects.writeC(shell);
    edit(
        shell,
        "sweep.c",
        "[64][64]) {\n",
        "[64][64]) {\n  static int calls[2];\n  for (int k = 0; k < 2; k++) calls[k]++;\n");
    shell.write(
        "sweep.c",
        ("\u00ef\u00bb\u00bf/* caf\u00e9 */\n" + shell.read("sweep.c")).replace("\n", "\r\n"));
    shell.write(
        Recipe.NAME,
        "\u00ef\u00bb\u00bf"
            + shell.read(Recipe.NAME).replace("\n", "\r\n").replace("step ", "\tstep\t"));
    assertThat(sh(shell, MAKE).err()).isEmpty();
    assertThat(shell.outputOf("./app")).isEqualTo(plainOutput("*.c"));
    assertThat(shell.read("sweep.o")).contains("afina_");
    edit(shell, "sweep.c", "u[j][i - 1]", "u[(j + 63) % 64][i - 1] + u[j][i - 1]");
    assertThat(sh(shell, MAKE).err())
        .hasLineCount(1)
        .startsWith("sweep.c:")
        .contains("region 1 of sweep", "[stale-step]");
    assertThat(shell.outputOf("./app")).isEqualTo(plainOutput("*.c"));
  }

  @Test
  void theUsersErrorsAreTheCompilersOwn() throws Exception {
    Projects.writeC(shell);
    edit(shell, "sweep.c", "int line(void) {", "int line(void) { int unused;");
    for (String flags : List.of("-Wall -Werror", "-Dflux=")) {
      Finished plain = shell.run(List.of("sh", "-c", "gcc -O2 -c sweep.c " + flags));
      assertThat(shell.run(List.of("sh", "-c", "afina launch gcc -O2 -c sweep.c " + flags)))
          .isEqualTo(plain);
      assertThat(plain.status()).isEqualTo(1);
      assertThat(shell.folder().resolve("sweep.o")).doesNotExist();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "make -s -j8 FC='afina launch gfortran' && mkdir -p build && cp ocean build",
        "make -s FC='afina launch flang-new-19' && mkdir -p build && cp ocean build",
        "cmake -B build -G Ninja -DCMAKE_Fortran_COMPILER_LAUNCHER='afina;launch' && cmake --build"
            + " build",
        "FC='afina launch gfortran' meson setup build && meson compile -C build"
      })
  void fortranFollowsItsCalleeInEachBuild(String line) throws Exception {
    Projects.copyOcean(shell);
    shell.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.20)
        project(o Fortran)
        add_executable(ocean ocean.f90 physics.f90 tridiagonal.f90)
        """);
    shell.write(
        "meson.build",
        """
        project('o', 'fortran')
        executable('ocean', 'ocean.f90', 'physics.f90', 'tridiagonal.f90')
        """);
    edit(shell, "Makefile", "-O3 -march=native", "-O1");
    writeRecipe(shell, FORTRAN_STEP);
    assertThat(sh(shell, line).toString()).doesNotContain("afina: ", "stale-step");
    assertThat(runsTuned(shell, "build/ocean")).isTrue();
    edit(shell, "tridiagonal.f90", "x(n) / diagonal(n)", "x(n) / (diagonal(n) + 0.01d0)");
    sh(shell, line);
    assertThat(runsTuned(shell, "build/ocean")).isTrue();
    String plain =
        sh(
                shell.in("plain"),
                "gfortran ../tridiagonal.f90 ../physics.f90 ../ocean.f90 && ./a.out 2")
            .out();
    assertThat(shell.outputOf("build/ocean", "2")).isEqualTo(plain);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "afina launch ccache gcc -O2 -c main.c && afina launch gcc main.o -o app",
        "echo '-O2 main.c -o app' >words && afina launch gcc @words",
        "cmake -B build -DCMAKE_C_FLAGS=-O2 -DCMAKE_C_COMPILER_LAUNCHER='afina;launch' && cmake"
            + " --build build && cp build/app ."
      })
  void settingsNeedNoWrapper(String line) throws Exception {
    shell.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.20)\nproject(a C)\nadd_executable(app main.c)\n");
    shell.write(
        "main.c",
        """
        #include <malloc.h>
        #include <stdio.h>
        #include <stdlib.h>
        int main(int count, char **words) {
          char *volatile block = malloc(64 << 20);
          printf("%d %d %s %s\\n", TUNED, (int)mallinfo2().hblks, getenv("OMP_STACKSIZE"), words[1]);
        }
        """);
    shell.write(
        Recipe.NAME,
        "afina-recipe 1\nprocessor Another\nflags c -DTUNED=1\nprocessor "
            + Host.current().processor()
            + "\n"
            + "tuned-with c gcc -O2\n"
            + "flags c -DTUNED=2 -flto=auto\n"
            + "variable MALLOC_MMAP_MAX_=0\n"
            + "variable OMP_STACKSIZE=1G\n");
    sh(shell.with("CCACHE_DIR", shell.scratch().resolve("ccache").toString()), line);
    assertThat(shell.outputOf("./app", "a b")).isEqualTo("2 0 1G a b\n");
    assertThat(
            shell.with("OMP_STACKSIZE", "2M").with("MALLOC_MMAP_MAX_", "9").outputOf("./app", ""))
        .isEqualTo("2 1 2M \n");
    assertThat(sh(shell, "AFINA_PROCESSOR=Third afina launch gcc main.c && ./a.out x").out())
        .isEqualTo("1 1 (null) x\n");
  }

  @Test
  void arraysOnTheStackGetRoom() throws Exception {
    shell.write(
        "main.f90",
        """
        program p
        call s(4000000)
        end
        subroutine s(n)
        real(8) a(n)
        call random_number(a)
        print *, sum(a) > 0
        end
        """);
    writeRecipe(
        shell, "tuned-with fortran gcc -O2", "flags fortran -fstack-arrays", "largest-stack");
    assertThat(
            sh(
                    shell,
                    "afina launch gfortran -O2 -c main.f90 && gfortran main.o && ulimit -S -s 2048"
                        + " && ./a.out")
                .out())
        .contains("T");
  }

  @Test
  void whatDoesNotSuitABuildIsLeftOutWithAWarning() throws Exception {
    shell.write("main.c", "int main(void) { return 0; }\n");
    writeRecipe(shell, "tuned-with c gcc -O2", "flags c -fno-such-flag");
    assertThat(sh(shell, "afina launch clang-19 main.c").err())
        .hasLineCount(1)
        .contains("tuned with gcc");
    assertThat(sh(shell, "afina launch gcc main.c").err())
        .hasLineCount(1)
        .contains("-fno-such-flag");
    shell.write(Recipe.NAME, "afina-recipe 2\n");
    assertThat(sh(shell, "afina launch gcc main.c").err()).contains("[bad-recipe]");
    assertThat(sh(shell, "AFINA_RECIPE=off afina launch gcc main.c").err()).isEmpty();
  }

  @Test
  void aStepInAHeaderReachesEachFileThatIncludesIt() throws Exception {
    shell.write(
        "grid.hpp",
        """
        #pragma once
        inline void turn(double (&a)[99][99]) {
          for (int j = 0; j < 99; j++)
            for (int i = 0; i < 99; i++) a[i][j] = 2 * a[i][j] + i;
        }
        """);
    shell.write(
        "main.cpp",
        "#include \"grid.hpp\"\ndouble a[99][99];\nint main() { turn(a); return a[7][1] != 7; }\n");
    writeRecipe(shell, "step grid.hpp turn loop=1 writes=a tiles=32,32,32 in=main.cpp");
    assertThat(
            sh(shell, "afina launch g++ -g main.cpp -o tuned && ./tuned && g++ -g main.cpp").err())
        .isEmpty();
    assertThat(Files.mismatch(shell.folder().resolve("tuned"), shell.folder().resolve("a.out")))
        .isNotNegative();
  }

  @Test
  void anOldCommandNeverReplacesANewerObject() throws Exception {
    Projects.writeC(shell);
    edit(shell, "sweep.c", "__LINE__", "MODE");
    sh(shell, MAKE + "CFLAGS='-O2 -DMODE=1' && rm *.o && make -s CFLAGS='-O2 -DMODE=2'");
    edit(shell, "limit.c", "x * x", "3 * x * x");
    sh(shell, MAKE + "CFLAGS='-O2 -DMODE=2'");
    assertThat(shell.outputOf("./app")).endsWith(" 2\n");
    sh(shell, MAKE + "CFLAGS='-O2 -DMODE=2'");
    assertThat(runsTuned(shell, "app")).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "__wrap_limit|$CC -flto -c sweep.c limit.c && gcc -Wl,--wrap=limit main.c mock.c sweep.o"
            + " limit.o",
        "__wrap_limit|$CC -Wl,--wrap=limit *.c",
        "limit|$CC -fPIC -c sweep.c limit.c && gcc -shared *.o -o a.so && gcc main.c mock.c ./a.so",
        "limit|$CC -fPIC -shared sweep.c limit.c -o a.so && gcc main.c mock.c ./a.so"
      })
  void aCalleeThatTheLinkReplacesIsCalled(String name, String line) throws Exception {
    Projects.writeC(shell);
    shell.write("mock.c", "void " + name + "(double x, double *flux) { *flux = 0; }\n");
    // gcc's own LTO would lose the wrapper.
    assertThat(sh(shell, "CC='afina launch gcc -O2'; " + line + " && ./a.out").out())
        .isEqualTo(sh(shell, "CC='gcc -O2'; " + line.replace("-flto", "") + " && ./a.out").out());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$CC *.c",
        "$CC -flto -MMD -MFsweep.d -c sweep.c -osweep.o && $CC -flto -c limit.c && gcc main.c *.o",
        "$CC -fPIC -c sweep.c limit.c && gcc -shared *.o -o a.so && gcc main.c ./a.so"
      })
  void theCopyOfACalleeRunsInItsPlace(String line) throws Exception {
    Projects.writeC(shell);
    // Only a callee that is called counts for gcov.
    String built =
        "CC='afina launch gcc -O2 --coverage'; " + line.replace("&& gcc", "&& gcc --coverage");
    assertThat(sh(shell, built + " && ./a.out && gcov -n *limit.gcda").out())
        .startsWith(plainOutput("*.c"))
        .contains("Lines executed:0.00%");
  }

  @Test
  void aSharedLibraryWithAFortranCalleeCanBeReplaced() throws Exception {
    Projects.copyOcean(shell);
    writeRecipe(shell, FORTRAN_STEP);
    String library = "gfortran -fPIC -c tridiagonal.f90 && gfortran -shared tridiagonal.o -o t.so";
    sh(shell, "afina launch " + library + " && afina launch gfortran physics.f90 ocean.f90 ./t.so");
    assertThat(sh(shell, library + " && ./a.out 1").out()).contains("warmest");
  }

  @Test
  void aMainProgramMayGoIntoASharedLibrary() throws Exception {
    shell.write("main.c", "#include <stdlib.h>\nint main(void) { return !getenv(\"A\"); }\n");
    writeRecipe(shell, "largest-stack # a remark", "variable A=1");
    sh(shell, "afina launch gcc -fPIC -c main.c && gcc main.o && ./a.out");
    sh(shell, "gcc -shared main.o -o a.so && ! LD_PRELOAD=./a.so printenv A");
  }

  @Test
  void aFileThatCanSeeErrnoAndADebugBuildKeepTheirFlags() throws Exception {
    shell.write(
        "main.c",
        """
        #include <errno.h>
        #include <math.h>
        #ifdef __OPTIMIZE__
        #error optimized
        #endif
        int main(int count, char **words) { volatile double root = sqrt(-count); return !errno; }
        """);
    writeRecipe(shell, "tuned-with c gcc -O2", "flags c -O3 -fno-math-errno # a remark");
    assertThat(sh(shell, "afina launch gcc -g main.c -lm && ./a.out").err()).isEmpty();
  }

  @Test
  void countsAreUsedUntilTheBranchesChange() throws Exception {
    String counting = " -fprofile-prefix-path={root} --param=profile-func-internal-id=1";
    shell.write(
        "main.c", "int main(int count, char **words) {\n return count > 5 && *words[1];\n}\n");
    sh(
        shell,
        "gcc -O2 -fprofile-generate=\"$PWD/counts\""
            + counting.replace("{root}", "\"$PWD\"")
            + " -c main.c && gcc main.o -lgcov && ./a.out");
    writeRecipe(
        shell,
        "tuned-with c gcc -O2",
        "flags c -fprofile-use={root}/counts" + counting + " -Wno-coverage-mismatch");
    String build = "afina launch gcc -O2 -Werror -frecord-gcc-switches -c main.c";

    edit(shell, "main.c", "int main", "\n\nint main");
    assertThat(sh(shell, build).err()).isEmpty();
    assertThat(shell.read("main.o")).contains("-fprofile-use");
    edit(shell, "main.c", " return", " while (*words[0] == 1) words++; return");
    assertThat(sh(shell, build).err()).isEmpty();
    assertThat(shell.read("main.o")).doesNotContain("-fprofile-use");
  }
}
