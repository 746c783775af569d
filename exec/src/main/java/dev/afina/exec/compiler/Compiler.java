package dev.afina.exec.compiler;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One compiler, or a wrapper such as mpicc.
 *
 * @param version the first line of what it says to {@code --version}
 */
public record Compiler(List<String> command, Family family, String version) {
  private static final Pattern NUMBER = Pattern.compile("(\\d{1,4})\\.\\d+\\.\\d+");

  /** Those that share their flags, in the order in which they are told apart. */
  public enum Family {
    INTEL,
    NVIDIA,
    FLANG,
    CLANG,
    GCC,
    OTHER;

    public CompilerDialect dialect() {
      return switch (this) {
        case INTEL -> new IntelDialect();
        case NVIDIA -> new NvidiaDialect();
        case FLANG -> new FlangDialect();
        case CLANG -> new ClangDialect();
        case GCC -> new GccDialect();
        // Most others take gcc's flags.
        case OTHER -> _ -> true;
      };
    }
  }

  public Compiler {
    command = List.copyOf(command);
  }

  public static Compiler of(List<String> command, String saysOfItself) {
    Family family =
        Stream.of(Family.values())
            .filter(each -> each.dialect().answers(saysOfItself))
            .findFirst()
            .orElseThrow();
    return new Compiler(command, family, saysOfItself.strip().lines().findFirst().orElse(""));
  }

  public CompilerDialect dialect() {
    return family.dialect();
  }

  /** Whether Afina knows its flags well enough to search among them. */
  public boolean hasKnownSettings() {
    return family == Family.GCC || family == Family.CLANG || family == Family.FLANG;
  }

  /** Its major release; 0 if it names none. */
  public int release() {
    return NUMBER
        .matcher(version)
        .results()
        .findFirst()
        .map(found -> Integer.parseInt(found.group(1)))
        .orElse(0);
  }
}
