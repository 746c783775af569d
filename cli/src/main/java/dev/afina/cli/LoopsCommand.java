package dev.afina.cli;

import dev.afina.cli.terminal.Severity;
import dev.afina.core.BadInput;
import dev.afina.source.Language;
import dev.afina.source.NestSurvey;
import dev.afina.source.SourceFiles;
import dev.afina.source.locate.SourceTree;
import dev.afina.source.read.Compilation;
import dev.afina.source.read.SourceUnit;
import dev.afina.source.text.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "loops",
    description = "List each loop nest: what can be done with it, or why nothing can.",
    footerHeading = "%nExample:%n",
    footer = "  afina loops -I include -DNDEBUG src/")
final class LoopsCommand implements Action {
  private static final Duration SOLVER_TIME_LIMIT = Duration.ofSeconds(10);

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A C or Fortran file, or a folder to search.")
  private List<Path> paths = new ArrayList<>();

  @Option(names = "--json", description = "Print a JSON list with one object for each nest.")
  private boolean json;

  @Mixin private CompileOptions compileOptions = new CompileOptions();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    Map<Path, Path> names = findSources(invocation.directory());
    List<Path> files = List.copyOf(names.keySet());
    NestListing listing =
        json ? new JsonListing(invocation.terminal()) : new TextListing(invocation.terminal());
    for (Map.Entry<Path, Path> source : names.entrySet()) {
      try {
        SourceFile file = SourceFiles.read(source.getKey(), source.getValue());
        Language language = Language.of(file.path());
        Compilation compilation = compileOptions.of(source.getKey(), files, invocation);
        list(language.frontEnd().read(file, compilation), listing);
      } catch (BadInput bad) {
        if (paths.contains(source.getValue())) {
          throw bad;
        }
        invocation.terminal().report(Severity.WARNING, "skipped: " + bad.getMessage(), bad.id());
      }
    }
    listing.finish();
    return ExitStatus.DONE;
  }

  private void list(SourceUnit unit, NestListing listing) throws IOException {
    // Findings take solver time, and the JSON has no field for them.
    List<NestSurvey.Entry<List<String>>> nests =
        NestSurvey.of(
            unit.sites(), SOLVER_TIME_LIMIT, (_, nest) -> json ? List.of() : nest.findings());
    for (NestSurvey.Entry<List<String>> nest : nests) {
      listing.add(nest);
    }
  }

  /** Each file once, in the order given, with the name that the user would know it by. */
  private Map<Path, Path> findSources(Path directory) throws IOException {
    Map<Path, Path> names = new LinkedHashMap<>();
    for (Path path : paths) {
      Path found = directory.resolve(path);
      if (Files.isDirectory(found)) {
        for (Path file : SourceTree.under(found.toRealPath())) {
          names.putIfAbsent(file, path.resolve(found.toRealPath().relativize(file)).normalize());
        }
      } else {
        names.put(found, path);
      }
    }
    return names;
  }
}
