package dev.afina.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.AtomicWrite;
import dev.afina.exec.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "completion",
    description = "Print the script that completes Afina's commands and options in bash and zsh.",
    footerHeading = "%nExample:%n",
    footer = "  source <(afina completion)")
final class CompletionCommand implements Action {
  @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash or zsh; both get the same.")
  private String shell = "bash";

  @Option(names = "-o", paramLabel = "FILE", description = "Write it to this file.")
  private @Nullable Path file;

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    if (!List.of("bash", "zsh").contains(shell)) {
      throw new BadInput("usage", "there is completion for bash and zsh, but not for " + shell);
    }
    byte[] script = AutoComplete.bash("afina", new AfinaCommand().parserFor()).getBytes(UTF_8);
    if (file == null) {
      invocation.terminal().result(script);
    } else {
      AtomicWrite.write(invocation.directory().resolve(file), script);
    }
    return ExitStatus.DONE;
  }
}
