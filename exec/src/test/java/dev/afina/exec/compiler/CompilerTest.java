package dev.afina.exec.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class CompilerTest {
  @ParameterizedTest
  @CsvSource({
    "'GNU Fortran (GCC) 8.5.0;Copyright (C) 2018 Free Software Foundation, Inc.', GCC,"
        + " -ffp-contract=off",
    "Debian clang version 19.1.7, CLANG, -ffp-contract=off",
    "Debian flang-new version 19.1.7, FLANG, -ffp-contract=off",
    "flang version 21.1.0, FLANG, -ffp-contract=off",
    "'ifx (IFX) 2025.0.0;Copyright (C) 1985-2024 Intel Corporation.', INTEL, -no-fma",
    "';nvfortran 24.9-0 64-bit target;NVIDIA Compilers and Tools', NVIDIA, -Mnofma",
    "Cray Fortran : Version 17.0.1, OTHER, -ffp-contract=off"
  })
  void itsVersionTellsHowToStopItFusing(String lines, Compiler.Family family, String flag) {
    Compiler compiler = Compiler.of(List.of("ftn"), lines.replace(';', '\n'));

    assertThat(compiler.family()).isEqualTo(family);
    assertThat(compiler.dialect().strictArithmetic()).contains(flag);
  }
}
