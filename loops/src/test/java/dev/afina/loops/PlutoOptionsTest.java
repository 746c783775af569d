package dev.afina.loops;

import static dev.afina.polyhedral.Request.Option.DIAMOND_TILE;
import static dev.afina.polyhedral.Request.Option.INDEX_SET_SPLITTING;
import static dev.afina.polyhedral.Request.Option.INTRA_TILE;
import static dev.afina.polyhedral.Request.Option.L2_TILE;
import static dev.afina.polyhedral.Request.Option.LAST_WRITER;
import static dev.afina.polyhedral.Request.Option.MAX_FUSE;
import static dev.afina.polyhedral.Request.Option.NO_FUSE;
import static dev.afina.polyhedral.Request.Option.PARALLEL;
import static dev.afina.polyhedral.Request.Option.PART_DIAMOND_TILE;
import static dev.afina.polyhedral.Request.Option.READ_AFTER_READ;
import static dev.afina.polyhedral.Request.Option.SMART_FUSE;
import static dev.afina.polyhedral.Request.Option.TILE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.polyhedral.Request;
import dev.afina.refactor.optimize.Optimized;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each option changes a nest as its definition says, and leaves what the program prints alone. */
class PlutoOptionsTest {
  private static final String PROGRAM =
      """
      #include <stdio.h>
      #include <stdlib.h>
      double a[40][40], b[40][40], c[40][40], x[40], y[40];
      void kernel(int n, int m) {
        NEST
      }
      static void each(double *data, int count, int print) {
        while (count-- > 0) {
          if (print) printf("%a ", data[count]); else data[count] = rand() % 100 / 400.0;
        }
      }
      int main(void) {
        for (int print = 0; print < 2; print++) {
          if (print) kernel(37, 11);
          each(*a, 1600, print); each(*b, 1600, print); each(*c, 1600, print);
          each(x, 40, print); each(y, 40, print);
        }
      }
      """;

  private static final String PRODUCT =
      loop("i", loop("j", loop("k", "c[i][j] += a[i][k] * b[k][j];")));

  private static final String PASSING_DATA =
      loop("i", loop("j", "a[i][j] = b[i][j] + 1;") + loop("j", "c[i][j] = a[i][j] * 2;"))
          + "\n"
          + loop("i", "x[i] = c[i][0];");

  private static final String JACOBI =
      "for (int t = 0; t < m; t++) {" + sweep("a", "b") + sweep("b", "a") + "}";

  @TempDir Path folder;

  private static String loop(String counter, String body) {
    return "for (int %1$s = 0; %1$s < n; %1$s++) { %2$s }".formatted(counter, body);
  }

  private static String sweep(String to, String from) {
    return ("for (int i = 1; i < n - 1; i++) for (int j = 1; j < n - 1; j++) %1$s[i][j] = (%2$s[i -"
            + " 1][j] + %2$s[i + 1][j] + %2$s[i][j - 1] + %2$s[i][j + 1]) / 4;")
        .formatted(to, from);
  }

  /** The changes that {@code options} make. Tiles are 4 wide. */
  private List<String> changes(String nest, Request.Option... options) throws Exception {
    Specimen original = new Specimen(folder, "kernel.c", PROGRAM.replace("NEST", nest));
    boolean tiles = new Request(Set.of(options), OptionalInt.empty()).tiles();
    Request request = new Request(Set.of(options), tiles ? OptionalInt.of(4) : OptionalInt.empty());
    Optimized optimized =
        original.optimized(
            request,
            original.read().sites().stream().filter(site -> site.origin().line() < 7).toList());
    assertThat(original.with(optimized.stored()).output()).isEqualTo(original.output());
    return optimized.nests().stream()
        .filter(Optimized.Rewritten.class::isInstance)
        .flatMap(fate -> ((Optimized.Rewritten) fate).changes().stream())
        .toList();
  }

  @Test
  void tileCutsEachLoopAndKeepsTheirOrder() throws Exception {
    assertThat(changes(PRODUCT, TILE)).containsExactly("tiled i by 4, j by 4, k by 4");
  }

  @Test
  void l2tileTilesTheTiles() throws Exception {
    assertThat(changes(PRODUCT, TILE, L2_TILE))
        .containsExactly("tiled i by 16, j by 16, k by 16, i by 4, j by 4, k by 4");
  }

  @Test
  void intratileoptPutsTheShortestStrideInnermost() throws Exception {
    assertThat(changes(PRODUCT, TILE, INTRA_TILE)).contains("loop order i, k, j");
  }

  @Test
  void parallelSharesAnIndependentLoop() throws Exception {
    assertThat(changes(PRODUCT, PARALLEL)).contains("threads on i");
  }

  @Test
  void parallelFormsAWavefrontWhereNoLoopIsIndependent() throws Exception {
    assertThat(changes(sweep("a", "a"), PARALLEL))
        .contains("threads along the diagonals of the i, j tiles");
  }

  @Test
  void parallelGivesEachThreadItsOwnWorkArray() throws Exception {
    String mirror = loop("i", loop("j", "x[j] = a[i][j];") + loop("j", "b[i][j] = x[n - 1 - j];"));

    assertThat(changes(mirror, PARALLEL)).contains("threads on i", "expanded the work array x");
  }

  @Test
  void nofuseGivesEachStatementItsOwnLoops() throws Exception {
    assertThat(changes(PASSING_DATA, NO_FUSE)).containsExactly("split the loop on i");
  }

  @Test
  void smartfuseFusesOnlyLoopsOfOneDepth() throws Exception {
    assertThat(changes(PASSING_DATA, SMART_FUSE)).containsExactly("fused the loops on j");
  }

  @Test
  void maxfuseFusesLoopsOfAnyDepth() throws Exception {
    assertThat(changes(PASSING_DATA, MAX_FUSE))
        .containsExactlyInAnyOrder("fused the loops on i", "fused the loops on j");
  }

  @Test
  void rarFusesLoopsThatOnlyReadTheSameElements() throws Exception {
    String readers =
        loop("i", loop("j", "a[i][j] = b[i][j] * 2;") + loop("j", "c[i][j] = b[i][j] * 3;"));

    assertThat(changes(readers, SMART_FUSE)).doesNotContain("fused the loops on j");
    assertThat(changes(readers, SMART_FUSE, READ_AFTER_READ)).contains("fused the loops on j");
  }

  /** All pairs lie up to n apart along i, but only 7 along j. Neighbours are 1 apart in both. */
  @Test
  void lastwriterIgnoresHowFarTransitiveDependencesReach() throws Exception {
    String exchange =
        loop(
            "i",
            "for (int j = 0; j < 8; j++) { double s = x[i] + y[j]; x[i] = s / 2; y[j] = s / 3; }");

    assertThat(changes(exchange, TILE, SMART_FUSE)).contains("loop order j, i");
    assertThat(changes(exchange, TILE, SMART_FUSE, LAST_WRITER))
        .containsExactly("tiled i by 4, j by 4");
  }

  @Test
  void issCutsAStatementIntoPiecesThatCanTakeThreads() throws Exception {
    String closure = loop("k", loop("i", loop("j", "a[i][j] += a[i][k] * a[k][j] / 9;")));

    assertThat(changes(closure, PARALLEL)).doesNotContain("threads on i");
    assertThat(changes(closure, PARALLEL, INDEX_SET_SPLITTING)).contains("threads on i");
  }

  @Test
  void diamondTileSlantsBothWaysAlongAllOfSpace() throws Exception {
    assertThat(changes(JACOBI, TILE, PARALLEL)).noneMatch(change -> change.contains("diamond"));
    assertThat(changes(JACOBI, DIAMOND_TILE, PARALLEL)).contains("diamond tiles along i, j");
  }

  @Test
  void partDiamondTileSlantsBothWaysAlongOneLoop() throws Exception {
    assertThat(changes(JACOBI, PART_DIAMOND_TILE, PARALLEL)).contains("diamond tiles along i");
  }
}
