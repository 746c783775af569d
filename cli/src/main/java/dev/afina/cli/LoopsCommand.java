package dev.afina.cli;

import dev.afina.cli.listing.JsonListing;
import dev.afina.cli.listing.NestListing;
import dev.afina.cli.listing.SarifListing;
import dev.afina.cli.listing.TextListing;
import dev.afina.cli.terminal.Severity;
import dev.afina.cli.terminal.Terminal;
import dev.afina.exec.BadInput;
import dev.afina.loops.locate.OtherLanguage;
import dev.afina.loops.locate.SourceTree;
import dev.afina.loops.survey.FileReport;
import dev.afina.loops.survey.FileSurvey;
import dev.afina.loops.survey.TreeSurvey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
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
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A C, C++ or Fortran file, or a folder to search.")
  private List<Path> paths = new ArrayList<>();

  @Option(names = "--json", description = "Print a JSON list with one object for each nest.")
  private boolean json;

  @Option(names = "--sarif", description = "Print the advice as a SARIF 2.1.0 log.")
  private boolean sarif;

  @Mixin private CompileOptions compileOptions = new CompileOptions();

  private ExitStatus status = ExitStatus.DONE;

  @Override
  public ExitStatus run(Invocation invocation) throws IOException, InterruptedException {
    NestListing listing = listing(invocation);
    SequencedMap<Path, Path> names = findSources(invocation.directory());
    List<Path> files = List.copyOf(names.keySet());
    compileOptions.readDatabase(invocation);
    FileSurvey survey =
        new FileSurvey(file -> compileOptions.of(file, files, invocation), !json && !sarif);
    TreeSurvey.run(
        survey,
        names,
        report -> {
          if (report instanceof FileReport.Skipped skipped) {
            complain(skipped, invocation.terminal());
          }
          listing.add(report);
        });
    listing.finish();
    // Asking for such a file by name is a mistake, unlike having one in a folder.
    for (Path path : paths) {
      Optional<OtherLanguage> language =
          OtherLanguage.of(path).filter(_ -> names.containsValue(path));
      if (language.isPresent()) {
        throw new BadInput(
            FileReport.Unsupported.ID,
            path
                + " is "
                + language.get().title()
                + ", and loops are read only in C, C++ and Fortran");
      }
    }
    return status;
  }

  private NestListing listing(Invocation invocation) {
    Terminal terminal = invocation.terminal();
    if (json && sarif) {
      throw new BadInput("usage", "give either --json or --sarif, not both");
    }
    if (sarif) {
      return new SarifListing(terminal, invocation.directory());
    }
    return json ? new JsonListing(terminal) : new TextListing(terminal);
  }

  private void complain(FileReport.Skipped file, Terminal terminal) {
    boolean named = paths.contains(file.name());
    if (named && file.cause() == FileReport.Cause.BAD_FILE) {
      throw new BadInput(file.id(), file.message());
    }
    if (named || file.cause() == FileReport.Cause.TOOL) {
      status = ExitStatus.FAILED;
      terminal.report(Severity.ERROR, file.message(), file.id());
    } else {
      terminal.report(Severity.WARNING, "skipped: " + file.message(), file.id());
    }
  }

  /** Each file once, in the order given, with the name that the user would know it by. */
  private SequencedMap<Path, Path> findSources(Path directory) throws IOException {
    SequencedMap<Path, Path> names = new LinkedHashMap<>();
    for (Path path : paths) {
      Path found = directory.resolve(path);
      if (Files.isDirectory(found)) {
        Path folder = found.toRealPath();
        for (Path file : SourceTree.under(folder)) {
          names.putIfAbsent(file, path.resolve(folder.relativize(file)).normalize());
        }
      } else {
        names.put(found, path);
      }
    }
    return names;
  }
}
