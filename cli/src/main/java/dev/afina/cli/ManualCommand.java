package dev.afina.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "manual",
    description = "Write a man page for each command. An installation has them already.",
    footerHeading = "%nExample:%n",
    footer = "  afina manual ~/.local/share/man/man1")
final class ManualCommand implements Action {
  @Parameters(paramLabel = "DIR", description = "Where to leave them.")
  private Path folder = Path.of("");

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    write(
        new AfinaCommand().parserFor(),
        Files.createDirectories(invocation.directory().resolve(folder)));
    return ExitStatus.DONE;
  }

  private static void write(CommandLine command, Path folder) throws IOException {
    ManPage page = new ManPage(command);
    Files.writeString(folder.resolve(page.name() + ".1"), page.roff());
    for (CommandLine inner : page.subcommands()) {
      write(inner, folder);
    }
  }
}
