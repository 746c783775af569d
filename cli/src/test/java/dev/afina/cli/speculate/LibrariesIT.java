package dev.afina.cli.speculate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.Finished;
import dev.afina.cli.Shell;
import dev.afina.cli.jit.Jdk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Real libraries under the agent. With {@code -Dafina.libraries=all}, every routine runs every
 * version, on more sizes.
 */
final class LibrariesIT {
  private static final String PROGRAM =
      """
      import java.net.*;
      import java.util.jar.*;

      public class Main {
        public static void main(String[] arguments) throws Exception {
          for (String path : arguments) {
            ClassLoader loader = new URLClassLoader(new URL[] {new java.io.File(path).toURI().toURL()});
            for (JarEntry entry : java.util.Collections.list(new JarFile(path).entries())) {
              String name = entry.getName();
              if (name.endsWith(".class") && !name.contains("-")) {
                try {
                  Class.forName(name.replace(".class", "").replace('/', '.'), false, loader).getDeclaredMethods();
                  System.out.println(name);
                } catch (NoClassDefFoundError optional) {
                  System.out.println(optional);
                }
              }
            }
          }
        }
      }
      """;

  private static final boolean ALL = "all".equals(System.getProperty("afina.libraries"));
  private static final int PLANS = Integer.getInteger("afina.plans", ALL ? 99 : 2);

  /** Each with the routines that always run. */
  enum Library {
    JAMA("times|lu|qr|cholesky|svd|solve"),
    COMMONS_MATH("multiply|lu|svd|solve-cholesky"),
    EJML("MatrixMatrixMult_DDRM.mult_.*|lu|solve-cholesky|hessenberg");

    private final String quick;

    Library(String quick) {
      this.quick = quick;
    }
  }

  @ParameterizedTest
  @EnumSource
  void theRoutinesKeepTheirBits(Library library, @TempDir Path temporary) throws Exception {
    List<String> words =
        new ArrayList<>(
            List.of("-cp", System.getProperty("java.class.path"), LibraryRoutines.class.getName()));
    words.addAll(List.of(library.name(), ALL ? ".*" : library.quick));
    words.addAll(ALL ? List.of("33", "2", "5", "16", "64", "131") : List.of("33", "5"));

    Speculated speculated =
        Speculated.of(Shell.under(temporary), Jdk.JDK_25, "rehearse=true;plans=" + PLANS, words)
            .faultless();

    assertThat(speculated.run().status()).as(speculated.run().err()).isZero();
    System.out.printf(
        "%s: %d results, and %d nests that ran versions%n",
        library, speculated.run().out().lines().count(), speculated.nestsThatRan());
    assertThat(speculated.nestsThatRan()).isPositive();
  }

  @ParameterizedTest
  @EnumSource
  void everyClassVerifies(Jdk jdk, @TempDir Path temporary) throws Exception {
    Shell shell = Shell.under(temporary);
    Jdk.build(shell, PROGRAM);
    List<String> words = new ArrayList<>(List.of("-jar", "app.jar"));
    for (Class<?> type :
        List.of(
            org.apache.commons.math3.util.FastMath.class,
            org.ejml.dense.row.CommonOps_DDRM.class)) {
      words.add(
          Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString());
    }
    words.addFirst(Speculated.agent(shell, "debug=true"));
    Finished run = jdk.run(shell, words.toArray(String[]::new));

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out().lines()).hasSizeGreaterThan(1400);
    assertThat(run.err().lines())
        .allMatch(line -> line.contains("has a probe"))
        .hasSizeGreaterThan(500);
  }
}
