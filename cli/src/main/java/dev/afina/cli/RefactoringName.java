package dev.afina.cli;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The NAME in {@code afina refactor NAME}. */
enum RefactoringName {
  UNROLL_AND_JAM,
  UNROLL,
  INTERCHANGE,
  FUSE,
  FISSION,
  TILE,
  REVERSE,
  SKEW,
  HOIST,
  UNSWITCH,
  SCALAR_REPLACE,
  INLINE,
  CONTRACT,
  PARALLELIZE;

  /** As the user types it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Reads a name, or lists them all. */
  static final class Converter implements ITypeConverter<RefactoringName> {
    @Override
    public RefactoringName convert(String typed) {
      return Arrays.stream(values())
          .filter(name -> name.toString().equals(typed))
          .findFirst()
          .orElseThrow(() ->
              new TypeConversionException(
                  "'%s' is not one of %s"
                      .formatted(
                          typed,
                          Arrays.stream(values()).map(String::valueOf).collect(joining(", ")))));
    }
  }
}
