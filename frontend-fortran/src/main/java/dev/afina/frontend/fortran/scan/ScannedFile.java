package dev.afina.frontend.fortran.scan;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.CompilerQuery;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The statements of a file as its compiler sees them.
 *
 * @param variesByBuild whether the preprocessor has anything to do in it
 * @param included the other files that its text comes from
 * @param rejection why the preprocessor failed, in which case the statements cannot be trusted
 */
public record ScannedFile(
    Path path,
    Dialect dialect,
    List<Statement> statements,
    Macros macros,
    BuildVariants builds,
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
    PreprocessedText expansion =
        answer
            .filter(CompilerQuery::succeeded)
            .map(found -> PreprocessedText.of(written, found.output(), dialect.lineLimit()))
            .orElse(new PreprocessedText(written, Macros.NONE, Set.of()));
    Includes includes = new Includes(dialect);
    List<Statement> statements = includes.statements(expansion.lines(), 0);
    boolean varies =
        written.stream().anyMatch(Line::isForPreprocessor)
            || expansion.lines().stream().anyMatch(line -> line.provenance() != Provenance.WRITTEN);
    Optional<BuildVariants> builds =
        answer.filter(CompilerQuery::succeeded).isPresent()
            ? BuildVariants.of(text, statements, dialect, compilation)
            : Optional.of(BuildVariants.ofPlain(statements));
    return new ScannedFile(
        path,
        dialect,
        statements,
        expansion.macros(),
        builds.orElseGet(() -> BuildVariants.ofPlain(statements)),
        varies,
        Stream.of(
                includes.filesRead().stream(),
                expansion.headers().stream().map(compilation.directory()::resolve),
                builds.stream().flatMap(known -> known.headers().stream()))
            .flatMap(files -> files)
            .distinct()
            .toList(),
        answer
            .filter(found -> !found.succeeded())
            .map(Preprocessor::complaint)
            .or(() ->
                Optional.of("its conditionals cannot be followed").filter(_ -> builds.isEmpty())));
  }

  /** False if the preprocessor failed, or an included file was not found. */
  public boolean isWhole() {
    return rejection.isEmpty() && statements.stream().noneMatch(Includes::isInclude);
  }
}
