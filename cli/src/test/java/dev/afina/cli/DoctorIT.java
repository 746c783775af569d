package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class DoctorIT {
  private Shell shell;

  @BeforeEach
  void openShell(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary);
  }

  @Test
  void findsEveryToolThatTheTestsNeed() throws Exception {
    Finished doctor = shell.afina("doctor");

    assertThat(doctor.status()).isZero();
    assertThat(doctor.out().lines()).hasSize(12).allMatch(line -> line.startsWith("ok "));
    assertThat(doctor.out())
        .containsPattern("isl-0\\.\\d+")
        .containsPattern("sandbox +overlay")
        .contains("GNU Make");
    assertThat(shell.scratch().resolve("home")).doesNotExist();
  }

  @Test
  void anOptionalToolMayBeMissing() throws Exception {
    Finished doctor = shell.with("FC", "no-such-compiler").afina("doctor");

    assertThat(doctor.status()).isZero();
    assertThat(doctor.out()).containsPattern("missing +Fortran compiler .*install gfortran");
  }

  @Test
  void anEssentialOneMayNot() throws Exception {
    Finished doctor = shell.with("CC", "no-such-compiler").afina("doctor");

    assertThat(doctor.status()).isEqualTo(2);
    assertThat(doctor.err()).contains("C compiler", "[missing-tool]");
  }

  @Test
  void noticesAHistoryFolderThatCannotBeMade() throws Exception {
    Path underAFile = shell.write("file", "").resolve("history");

    Finished doctor = shell.with("AFINA_HOME", underAFile.toString()).afina("doctor");

    assertThat(doctor.status()).isEqualTo(2);
    assertThat(doctor.out()).containsPattern("missing +history folder .*AFINA_HOME");
  }
}
