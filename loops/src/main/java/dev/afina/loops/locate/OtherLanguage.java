package dev.afina.loops.locate;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A language that is often found beside C, C++ and Fortran, and whose loops Afina does not read.
 */
public enum OtherLanguage {
  CUDA("CUDA", "cu|cuh|cuf|CUF"),
  HIP("HIP", "hip"),
  OPEN_CL("OpenCL", "cl"),
  JAVA("Java", "java");

  private final String title;
  private final Pattern fileName;

  OtherLanguage(String title, String suffixes) {
    this.title = title;
    this.fileName = Pattern.compile("(?s).*\\.(" + suffixes + ")");
  }

  public static Optional<OtherLanguage> of(Path file) {
    return Arrays.stream(values())
        .filter(language -> language.fileName.matcher(file.toString()).matches())
        .findFirst();
  }

  public String title() {
    return title;
  }
}
