package dev.afina.source.fortran.scan;

import dev.afina.source.read.Compilation;
import dev.afina.source.read.CompilerQuery;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The statements of a file as its compiler sees them.
 *
 * @param inactiveLines by index, the lines that the preprocessor leaves out of this build
 * @param variesByBuild whether the preprocessor has anything to do in it
 * @param included the other files that its text comes from
 * @param rejection why the preprocessor failed, in which case the statements cannot be trusted
 */
public record ScannedFile(
    Dialect dialect,
    List<Statement> statements,
    Macros macros,
    Map<Integer, String> inactiveLines,
    boolean variesByBuild,
    List<Path> included,
    Optional<String> rejection) {

  public static ScannedFile of(Path path, String text, Compilation compilation) throws IOException {
    Dialect dialect = Dialect.of(path, text, compilation);
    List<Line> written = Line.split(text);
    Optional<CompilerQuery> answer =
        dialect.preprocessed()
            ? Optional.of(Preprocessor.run(written, dialect, compilation))
            : Optional.empty();
    Expansion expansion =
        answer
            .filter(CompilerQuery::succeeded)
            .map(found -> Expansion.of(written, found.output(), dialect.lineLimit()))
            .orElse(new Expansion(written, Macros.NONE, List.of(), Set.of()));
    Includes includes = new Includes(dialect);
    List<Statement> statements = includes.statements(expansion.lines(), 0);
    return new ScannedFile(
        dialect,
        statements,
        expansion.macros(),
        expansion.inactive().stream()
            .filter(line -> !line.text().isBlank())
            .collect(Collectors.toUnmodifiableMap(Line::index, Line::text)),
        written.stream().anyMatch(Line::isForPreprocessor)
            || expansion.lines().stream().anyMatch(line -> line.provenance() != Provenance.WRITTEN),
        Stream.concat(
                includes.filesRead().stream(),
                expansion.headers().stream().map(compilation.directory()::resolve))
            .distinct()
            .toList(),
        answer.filter(found -> !found.succeeded()).map(Preprocessor::complaint));
  }

  /** False if the preprocessor failed, or an included file was not found. */
  public boolean isWhole() {
    return rejection.isEmpty() && statements.stream().noneMatch(Includes::isInclude);
  }
}
