package dev.afina.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.SourceKind;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SettingsSpaceTest {
  private static List<Axis> axes(Facts facts) {
    return new SettingsSpace(facts).settings().stream().map(Setting::axis).toList();
  }

  private static Configuration with(Facts facts, Axis... axes) {
    Combination combination =
        new Combination(
            new SettingsSpace(facts)
                .settings().stream().filter(each -> Set.of(axes).contains(each.axis())).toList());
    assertThat(combination.settings()).hasSize(axes.length);
    return new Dialect(facts).apply(combination, Configuration.ORIGINAL);
  }

  @ParameterizedTest
  @CsvSource({
    "-march=x86-64, TARGET",
    "-mavx2, TARGET",
    "-mno-avx, TARGET",
    "-mprefer-vector-width=256, VECTOR_WIDTH",
    "-fno-lto, LTO",
    "-flto=4, LTO",
    "-fprofile-use, PGO",
    "--coverage, PGO",
    "-Ofast, LEVEL",
    "-fno-stack-arrays, STACK_ARRAYS",
    "-fcheck=all, STACK_ARRAYS"
  })
  void theUsersOwnFlagStands(String flag, Axis axis) {
    assertThat(axes(Builds.of(SourceKind.FORTRAN, Builds.GCC, Builds.CLANG, "-O2"))).contains(axis);
    assertThat(axes(Builds.of(SourceKind.FORTRAN, Builds.GCC, Builds.CLANG, "-O2 " + flag)))
        .doesNotContain(axis);
  }

  @ParameterizedTest
  @CsvSource({
    "MALLOC_TRIM_THRESHOLD_, MALLOC",
    "MALLOC_MMAP_THRESHOLD_, MALLOC",
    "GLIBC_TUNABLES, HUGE_PAGES"
  })
  void theUsersOwnVariableStands(String variable, Axis axis) {
    assertThat(axes(Builds.ofC("-O2"))).contains(axis);
    assertThat(axes(Builds.ofC("-O2", variable))).doesNotContain(axis);
  }

  @ParameterizedTest
  @CsvSource({
    "-O2, TARGET, -march=native -ffp-contract=off",
    "-O2 -ffp-contract=fast, TARGET, -march=native",
    "-O1 -march=native, LEVEL, -O3 -ffp-contract=off",
    "-O2 -march=native, LEVEL, -O3",
    "-O3 -march=native, C_COMPILER, -Wno-everything",
    "-O3 -march=native -std=c99, C_COMPILER, -Wno-everything -ffp-contract=off"
  })
  void noSettingFusesWhatTheUsersBuildCouldNot(String users, Axis axis, String added) {
    assertThat(String.join(" ", with(Builds.ofC(users), axis).compile().flagsFor(SourceKind.C)))
        .isEqualTo(added);
  }

  @Test
  void gccFusesNoMoreThanTheUsersClang() {
    Facts facts = Builds.of(SourceKind.C, Builds.CLANG, Builds.GCC, "-O3 -march=native");
    assertThat(with(facts, Axis.C_COMPILER).compile().flagsFor(SourceKind.C))
        .containsExactly("-ffp-contract=on");
  }

  @Test
  void aHigherLevelBringsNoVectorMathToFortran() {
    Facts facts = Builds.of(SourceKind.FORTRAN, Builds.GCC, Builds.CLANG, "-O2");
    assertThat(with(facts, Axis.LEVEL).compile().flagsFor(SourceKind.FORTRAN))
        .containsExactly("-O3", "-nostdinc");
  }

  @Test
  void arraysOnTheStackComeWithRoomForThem() {
    Facts facts = Builds.of(SourceKind.FORTRAN, Builds.GCC, Builds.CLANG, "-O3");
    assertThat(with(facts, Axis.STACK_ARRAYS).launch().largestStack()).isTrue();
  }
}
