package dev.afina.loops.differential;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Kernels of one dialect in one file. */
record TranslationUnit(Dialect dialect, List<Listing> listings) {
  String text() {
    return dialect.prelude() + listings.stream().map(Listing::text).collect(joining());
  }

  List<String> flags(Configuration configuration) {
    return listings.stream()
        .flatMap(listing -> listing.flags(configuration).stream())
        .distinct()
        .toList();
  }

  /** Fortran that depends on flags gets the suffix that asks for the preprocessor. */
  Path writeInto(Path folder) throws IOException {
    boolean preprocessed =
        dialect != Dialect.C && !flags(Configuration.FIRST).equals(flags(Configuration.SECOND));
    String suffix = preprocessed ? dialect.suffix().toUpperCase(Locale.ROOT) : dialect.suffix();
    return Files.writeString(folder.resolve("kernels." + suffix), text());
  }
}
