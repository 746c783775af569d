package dev.afina.cli.recipe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.Finished;
import dev.afina.cli.Shell;
import dev.afina.exec.Host;
import dev.afina.exec.recipe.Recipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Small projects with a recipe, whose programs say whether their tuned code has run. */
final class Projects {

  /** The callee is a file of its own, which the step takes in. */
  static final String C_STEP =
      "step sweep.c sweep region=1 writes=u tiles=0,0,8 with=lanes inlines=limit.c";

  static final String FORTRAN_STEP =
      "step physics.f90 mix region=1 writes=column,diagonal,lower tiles=0,0,16 with=lanes"
          + " inlines=tridiagonal.f90";

  private Projects() {}

  /** A user whose cache is in the test's folder, and who has Afina on PATH. */
  static Shell user(Path temporary) throws IOException {
    return Shell.under(temporary)
        .with("XDG_CACHE_HOME", temporary.resolve("cache").toString())
        .with("PATH", Shell.CHECKOUT + ":" + System.getenv("PATH"));
  }

  static void writeRecipe(Shell shell, String... lines) throws IOException {
    shell.write(
        Recipe.NAME,
        "afina-recipe 1\nprocessor "
            + Host.current().processor()
            + "\n"
            + String.join("\n", lines)
            + "\n");
  }

  static void writeC(Shell shell) throws IOException {
    shell.write(
        "limit.h",
        """
        #ifndef DAMPING
        #define DAMPING 2
        #endif
        void limit(double x, double *flux);
        void sweep(int n, double u[64][64]);
        """);
    shell.write(
        "limit.c",
        """
        #include "limit.h"
        void limit(double x, double *flux) {
          double square = x * x;
          *flux = x / (DAMPING + square);
        }
        """);
    shell.write(
        "sweep.c",
        """
        #include "limit.h"
        void sweep(int n, double u[64][64]) {
          for (int j = 0; j < n; j++)
            for (int i = 1; i < n; i++) {
              double flux; limit(u[j][i - 1], &flux);
              u[j][i] = u[j][i] + flux;
            }
        }
        int line(void) { return __LINE__; }
        """);
    shell.write(
        "main.c",
        """
        #include <stdio.h>
        #include "limit.h"
        int line(void);
        double u[64][64];
        int main(void) {
          double sum = 0;
          for (int k = 0; k < 4096; k++) u[k / 64][k % 64] = k % 7;
          sweep(64, u);
          for (int k = 0; k < 4096; k++) sum += u[k / 64][k % 64];
          printf("%a %d\\n", sum, line());
        }
        """);
    shell.write(
        "Makefile",
        """
        CFLAGS = -O2
        LIMIT = limit.o
        app: main.o sweep.o $(LIMIT)
        \t$(CC) $(CFLAGS) $^ -o $@
        -include *.d
        """);
    shell.write(
        "afina.toml", "sources = [\"*.c\"]\nbuild = \"make\"\n[[run]]\ncommand = \"./app\"\n");
    writeRecipe(shell, C_STEP);
  }

  /** The tutorial's project. */
  static void copyOcean(Shell shell) throws IOException {
    for (String name : List.of("Makefile", "ocean.f90", "physics.f90", "tridiagonal.f90")) {
      Files.copy(
          Shell.CHECKOUT.resolve("examples/ocean").resolve(name), shell.folder().resolve(name));
    }
  }

  static Finished sh(Shell shell, String line) throws IOException, InterruptedException {
    Finished finished = shell.run(List.of("sh", "-c", line));
    assertThat(finished.status()).as("%s: %s", line, finished).isZero();
    return finished;
  }

  static void edit(Shell shell, String file, String from, String to) throws IOException {
    assertThat(shell.read(file)).contains(from);
    shell.write(file, shell.read(file).replace(from, to));
  }

  /**
   * Whether {@code program} has tuned code, and the stamp of the callee that the code was made
   * from.
   */
  static boolean runsTuned(Shell shell, String program) throws IOException, InterruptedException {
    List<String> symbols = shell.outputOf("nm", program).lines().toList();
    List<String> stamps =
        symbols.stream().filter(line -> line.matches(".* afina_\\p{XDigit}{16}.*")).toList();
    // Each file that sets a stamp has a constructor for it.
    return symbols.stream().filter(line -> line.endsWith(" afina_set_stamp")).count()
            == stamps.size()
        && !stamps.isEmpty();
  }
}
