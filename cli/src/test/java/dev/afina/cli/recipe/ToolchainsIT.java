package dev.afina.cli.recipe;

import static dev.afina.cli.recipe.Projects.edit;
import static dev.afina.cli.recipe.Projects.runsTuned;
import static dev.afina.cli.recipe.Projects.sh;
import static dev.afina.cli.recipe.Projects.writeRecipe;
import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code init} finds each kind of build. {@code check} then compiles tuned sources in it, also
 * strictly, and {@code build} does in place.
 */
final class ToolchainsIT {
  private Shell shell;

  @BeforeEach
  void open(@TempDir Path temporary) throws IOException {
    shell = Projects.user(temporary).with("CCACHE_DIR", temporary.resolve("ccache").toString());
  }

  private void writeCWithoutABuild() throws Exception {
    Projects.writeC(shell);
    sh(shell, "rm Makefile afina.toml");
  }

  private void assertWorks(String buildLine, String program) throws Exception {
    sh(shell, "afina init");
    assertThat(shell.read("afina.toml")).contains(buildLine);
    assertChecksAndBuilds(program);
  }

  private void assertChecksAndBuilds(String program) throws Exception {
    assertThat(sh(shell, "afina check").out()).startsWith("Steps that hold: 1 of 1.");
    sh(shell, "afina build");
    assertThat(runsTuned(shell, program)).isTrue();
  }

  @Test
  void mesonWithCcache() throws Exception {
    writeCWithoutABuild();
    shell.write(
        "meson.build", "project('a', 'c')\nexecutable('app', 'main.c', 'sweep.c', 'limit.c')\n");
    assertWorks("meson setup build", "build/app");
    assertThat(shell.read("build/build.ninja")).contains("ccache");
    sh(shell, "afina init --force && afina check");
  }

  @Test
  void autotoolsWithLibtool() throws Exception {
    writeCWithoutABuild();
    shell.write(
        "configure.ac",
        """
        AC_INIT([a],[1])
        AM_INIT_AUTOMAKE([foreign])
        AC_PROG_CC
        LT_INIT
        AC_CONFIG_FILES([Makefile])
        AC_OUTPUT
        """);
    shell.write(
        "Makefile.am",
        """
        lib_LTLIBRARIES = libsweep.la
        libsweep_la_SOURCES = sweep.c limit.c
        bin_PROGRAMS = app
        app_SOURCES = main.c
        app_LDADD = libsweep.la
        """);
    sh(shell, "autoreconf -i");
    assertWorks("./configure", ".libs/libsweep.so");
    assertThat(shell.read("afina.toml")).contains("command = \"./app\"");
  }

  @Test
  void aMakefileBesideAFragmentOfCMakeWithACompilerByItsPathAndAResponseFile() throws Exception {
    writeCWithoutABuild();
    shell.write("CMakeLists.txt", "add_executable(app main.c sweep.c limit.c)\n");
    sh(shell, "mkdir ../tools && ln -s \"$(command -v gcc)\" ../tools/x86_64-conda-linux-gnu-gcc");
    shell.write("words", "-O2 \"main.c\" sweep.c\n'limit.c' -o app\n");
    shell.write(
        "Makefile",
        "app: main.c sweep.c limit.c\n\t%s/tools/x86_64-conda-linux-gnu-gcc @words\n"
            .formatted(shell.scratch()));
    assertWorks("build = \"make\"", "app");
  }

  @Test
  void cmakeWithNinjaOnFortran() throws Exception {
    Projects.copyOcean(shell);
    edit(shell, "ocean.f90", "steps = 400", "steps = 2");
    sh(shell, "rm Makefile && mv physics.f90 physics.F90");
    edit(shell, "physics.F90", "levels = 40", "levels = LEVELS");
    shell.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.20)
        project(o Fortran)
        add_executable(ocean ocean.f90 physics.F90 tridiagonal.f90)
        target_compile_definitions(ocean PRIVATE LEVELS=30)
        """);
    writeRecipe(shell, Projects.FORTRAN_STEP.replace("physics.f90", "physics.F90"));
    sh(shell, "cmake -B build -G Ninja");
    assertWorks("cmake --build build", "build/ocean");
  }

  @Test
  void flangWithItsPreprocessorAndFastArithmetic() throws Exception {
    Projects.copyOcean(shell);
    edit(shell, "ocean.f90", "steps = 400", "steps = 2");
    edit(
        shell,
        "physics.f90",
        "  integer, parameter :: levels = 40",
        "#if __flang__\n  integer, parameter :: levels = LEVELS\n#else\n#error\n#endif");
    edit(
        shell,
        "Makefile",
        "FC = gfortran\nFFLAGS = -O3",
        "FC = flang-new-19\nFFLAGS = -cpp -DLEVELS=30 -Ofast");
    writeRecipe(shell, Projects.FORTRAN_STEP);
    assertWorks("build = \"make\"", "ocean");
  }
}
