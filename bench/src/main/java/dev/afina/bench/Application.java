package dev.afina.bench;

import static dev.afina.bench.RunDirectory.concat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The projects in bench/applications. Each has a Makefile that links a program of its name. */
enum Application {
  SHOCK(Language.FORTRAN),
  STORM(Language.FORTRAN),
  COPPER(Language.C),
  VORTEX(Language.C),
  AQUIFER(Language.CXX),
  IMPACT(Language.CXX);

  private final Language language;

  Application(Language language) {
    this.language = language;
  }

  Language language() {
    return language;
  }

  String title() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Copies its files from {@code applications}, without what a build there may have left. */
  void copy(Path applications, RunDirectory target) throws IOException {
    try (Stream<Path> files = Files.list(applications.resolve(title()))) {
      for (Path file : files.toList()) {
        String name = file.toFile().getName();
        if (name.matches("Makefile|afina\\.toml|.*\\.(c|cpp|h|f90)")) {
          Files.copy(file, target.folder().resolve(name));
        }
      }
    }
  }

  /** Builds a copy from scratch. Without {@code variables}, the Makefile's defaults hold. */
  static void make(RunDirectory copy, String... variables)
      throws IOException, InterruptedException {
    copy.run("build", concat(List.of("make", "--always-make"), List.of(variables))).orThrow();
  }

  /** A language's compilers, and the variables through which make takes them and their flags. */
  enum Language {
    FORTRAN("gfortran", "flang-new-19", "FC", "FFLAGS"),
    C("gcc", "clang-19", "CC", "CFLAGS"),
    CXX("g++", "clang++-19", "CXX", "CXXFLAGS");

    private final String gnu;
    private final String llvm;
    private final String compilerVariable;
    private final String flagsVariable;

    Language(String gnu, String llvm, String compilerVariable, String flagsVariable) {
      this.gnu = gnu;
      this.llvm = llvm;
      this.compilerVariable = compilerVariable;
      this.flagsVariable = flagsVariable;
    }

    List<String> compilers() {
      return List.of(gnu, llvm);
    }

    String withLlvm() {
      return compilerVariable + "=" + llvm;
    }

    String withFlags(String flags) {
      return flagsVariable + "=" + flags;
    }
  }
}
