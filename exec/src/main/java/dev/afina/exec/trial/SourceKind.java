package dev.afina.exec.trial;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The languages that have a compiler of their own in a build. */
public enum SourceKind {
  C("C", "CC", "CFLAGS", "c"),
  CXX("C++", "CXX", "CXXFLAGS", "cc|cpp|cxx|c\\+\\+|cp|C|CPP"),
  FORTRAN("Fortran", "FC", "FFLAGS", "(?i)f|for|ftn|fpp|f90|f95|f03|f08");

  private final String language;
  private final String compilerVariable;
  private final String flagsVariable;
  private final Pattern file;

  SourceKind(String language, String compilerVariable, String flagsVariable, String suffixes) {
    this.language = language;
    this.compilerVariable = compilerVariable;
    this.flagsVariable = flagsVariable;
    file = Pattern.compile("(?s).*\\.(" + suffixes + ")");
  }

  public static Optional<SourceKind> of(Path path) {
    return Stream.of(values())
        .filter(kind -> kind.file.matcher(path.toString()).matches())
        .findFirst();
  }

  public String language() {
    return language;
  }

  /** The variable that names its compiler to make and CMake. */
  public String compilerVariable() {
    return compilerVariable;
  }

  public String flagsVariable() {
    return flagsVariable;
  }
}
