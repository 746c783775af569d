package dev.afina.source.fortran.scan;

import dev.afina.source.read.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The statements of a file as its compiler sees them.
 *
 * @param inactiveLines by index, the lines that the preprocessor leaves out of this build
 * @param variesByBuild whether the preprocessor has anything to do in it
 * @param rejected whether the preprocessor failed, so that the statements cannot be trusted
 */
public record ScannedFile(
    Dialect dialect,
    List<Statement> statements,
    Macros macros,
    Map<Integer, String> inactiveLines,
    boolean variesByBuild,
    boolean rejected) {

  public static ScannedFile of(Path path, String text, Compilation compilation) throws IOException {
    Dialect dialect = Dialect.of(path, compilation);
    List<Line> written = Line.split(text);
    Optional<Expansion> found =
        dialect.preprocessed()
            ? Preprocessor.run(written, dialect, compilation)
                .map(output -> Expansion.of(written, output, dialect.lineLimit()))
            : Optional.empty();
    Expansion expansion = found.orElse(new Expansion(written, Macros.NONE, List.of()));
    return new ScannedFile(
        dialect,
        new Includes(dialect).statements(expansion.lines(), 0),
        expansion.macros(),
        expansion.inactive().stream()
            .filter(line -> !line.text().isBlank())
            .collect(Collectors.toUnmodifiableMap(Line::index, Line::text)),
        written.stream().anyMatch(Line::isForPreprocessor)
            || expansion.lines().stream().anyMatch(line -> line.provenance() != Provenance.WRITTEN),
        dialect.preprocessed() && found.isEmpty());
  }
}
