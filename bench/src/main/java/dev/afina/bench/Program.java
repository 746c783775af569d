package dev.afina.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A whole program in one source file. */
record Program(Path source) {
  /** The programs in {@code folder} that have one of {@code names}, or all if there is no name. */
  static List<Program> named(List<String> names, Path folder) throws IOException {
    List<Program> all;
    try (Stream<Path> files = Files.list(folder)) {
      all =
          files
              .filter(file -> file.toString().matches(".*\\.(c|f|f90)"))
              .sorted()
              .map(Program::new)
              .toList();
    }
    for (String name : names) {
      if (all.stream().noneMatch(program -> program.answersTo(name))) {
        String known = all.stream().map(Program::name).collect(joining(", "));
        throw new BenchmarkException("no program is named " + name + "; there are " + known);
      }
    }
    return all.stream()
        .filter(program -> names.isEmpty() || names.stream().anyMatch(program::answersTo))
        .toList();
  }

  String fileName() {
    return source.toFile().getName();
  }

  String name() {
    return fileName().substring(0, fileName().lastIndexOf('.'));
  }

  boolean isFortran() {
    return !fileName().endsWith(".c");
  }

  String gnuCompiler() {
    return isFortran() ? "gfortran" : "gcc";
  }

  String llvmCompiler() {
    return isFortran() ? "flang-new-19" : "clang-19";
  }

  private boolean answersTo(String name) {
    return name.equals(name()) || name.equals(fileName());
  }
}
