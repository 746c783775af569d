package dev.afina.cli;

import dev.afina.cli.lsp.Setup;
import dev.afina.exec.Host;
import dev.afina.frontend.Compilation;
import dev.afina.loops.locate.NearestDatabase;
import dev.afina.tuner.history.History;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives the language server the user's flags and history, and a log on stderr. */
final class EditorSetup implements Setup {
  private final CompileOptions options;
  private final Invocation invocation;
  private final Failures failures;
  private final NearestDatabase databases = new NearestDatabase();

  EditorSetup(CompileOptions options, Invocation invocation, Failures failures) {
    this.failures = failures;
    this.options = options;
    this.invocation = invocation;
  }

  @Override
  public synchronized Compilation compilationOf(Path file, Optional<Path> workspace)
      throws IOException {
    Invocation inWorkspace = workspace.map(invocation::in).orElse(invocation);
    Compilation given = options.of(file, List.of(), inWorkspace);
    if (options.hasDatabase()) {
      return given;
    }
    // Opening a stranger's file must not run a program that the stranger's database names.
    return databases
        .entryFor(file)
        .map(found ->
            new Compilation(
                given.compiler(),
                Stream.concat(found.flags().stream(), options.flags(inWorkspace).stream()).toList(),
                found.directory(),
                found.companions()))
        .orElse(given);
  }

  @Override
  public History openHistory() throws IOException {
    return new History(History.folder(invocation.environment()), Host.current().key());
  }

  @Override
  public String explain(Throwable failure) {
    failures.report(failure);
    return String.valueOf(Failures.inUsersTerms(failure).getMessage());
  }
}
