package dev.afina.build;

import java.util.List;
import java.util.regex.Pattern;

/**
 * One compiler, or a wrapper such as mpicc.
 *
 * @param version the first line of what it says to {@code --version}
 */
public record Compiler(List<String> command, Family family, String version) {
  private static final Pattern NUMBER = Pattern.compile("(\\d{1,4})\\.\\d+\\.\\d+");

  /** Those that share their flags. */
  public enum Family {
    GCC,
    CLANG,
    FLANG,
    OTHER
  }

  public Compiler {
    command = List.copyOf(command);
  }

  static Compiler of(List<String> command, String saysOfItself) {
    String version = saysOfItself.lines().findFirst().orElse("");
    Family family =
        version.matches(".*flang(-new)? version.*")
            ? Family.FLANG
            : version.contains("clang version")
                ? Family.CLANG
                : saysOfItself.contains("Free Software Foundation") ? Family.GCC : Family.OTHER;
    return new Compiler(command, family, version);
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
