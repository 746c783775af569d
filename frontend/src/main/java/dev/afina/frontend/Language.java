package dev.afina.frontend;

import dev.afina.exec.BadInput;
import dev.afina.exec.process.ShellWords;
import dev.afina.exec.trial.SourceKind;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A language that Afina reads, and how it is compiled unless the user says otherwise. */
public enum Language {
  C("CC", "gcc", "CFLAGS"),
  CXX("CXX", "g++", "CXXFLAGS"),
  FORTRAN("FC", "gfortran", "FFLAGS");

  private static final String DEFAULT_FLAGS = "-O3 -march=native -fopenmp";

  private static final Pattern FORTRAN_FILE =
      Pattern.compile("(?i).*\\.(f|for|ftn|fpp|f90|f95|f03|f08)");

  private static final Pattern CXX_HEADER =
      Pattern.compile("(?s).*\\.(hh|hpp|hxx|h\\+\\+|H|ipp|tcc|tpp)");

  private final String compilerVariable;
  private final String defaultCompiler;
  private final String flagsVariable;

  Language(String compilerVariable, String defaultCompiler, String flagsVariable) {
    this.compilerVariable = compilerVariable;
    this.defaultCompiler = defaultCompiler;
    this.flagsVariable = flagsVariable;
  }

  /** The language that the suffix of {@code file} stands for, if any. */
  public static Optional<Language> find(Path file) {
    return SourceKind.of(file).map(kind -> valueOf(kind.name()));
  }

  public static boolean isFortran(Path file) {
    return FORTRAN_FILE.matcher(String.valueOf(file.getFileName())).matches();
  }

  /** The language that the suffix of a header stands for, if {@code file} is one. */
  public static Optional<Language> ofHeader(Path file) {
    return file.toString().endsWith(".h")
        ? Optional.of(C)
        : Optional.of(CXX).filter(_ -> CXX_HEADER.matcher(file.toString()).matches());
  }

  /** As {@link #ofCompiled}, but for a header too. */
  public static Language of(Path file) {
    return ofHeader(file).orElseGet(() -> ofCompiled(file));
  }

  /** As {@link #find}, for a file that the user named: any other suffix is {@link BadInput}. */
  public static Language ofCompiled(Path file) {
    return find(file)
        .orElseThrow(() ->
            new BadInput(
                "unknown-language",
                file
                    + " is neither C (.c), C++ (.cc, .cpp, .cxx, .C) nor Fortran (.f, .for, .ftn,"
                    + " .fpp, .f90, .f95, .f03, .f08)"));
  }

  /** The words of $CC, $CXX or $FC, or else GNU's compiler. */
  public List<String> compiler(Map<String, String> environment) {
    List<String> chosen = ShellWords.split(environment.getOrDefault(compilerVariable, ""));
    return chosen.isEmpty() ? List.of(defaultCompiler) : chosen;
  }

  /** The words of $CFLAGS, $CXXFLAGS or $FFLAGS, or else Afina's own choice. */
  public List<String> flags(Map<String, String> environment) {
    return ShellWords.split(
        hasUsersFlags(environment) ? environment.getOrDefault(flagsVariable, "") : DEFAULT_FLAGS);
  }

  /** Whether the user chose the {@link #flags}. */
  public boolean hasUsersFlags(Map<String, String> environment) {
    return !environment.getOrDefault(flagsVariable, "").isBlank();
  }
}
