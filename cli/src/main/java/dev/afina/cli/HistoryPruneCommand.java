package dev.afina.cli;

import dev.afina.exec.BadInput;
import dev.afina.tuner.history.HistoryFile;
import dev.afina.tuner.history.Tunings;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "prune",
    description = {
      "Delete past runs. With both options, a run must meet both to go.",
      "What the searches learnt stays, as do training rows and profiles."
    },
    footerHeading = "%nExample:%n",
    footer = "  afina history prune --older-than 90d --keep 10")
final class HistoryPruneCommand implements Action {
  @Option(
      names = "--older-than",
      paramLabel = "DAYS",
      description = "Delete the runs that ended so long ago, such as 90d.")
  private @Nullable String age;

  @Option(names = "--keep", paramLabel = "N", description = "Delete all but the latest N runs.")
  private @Nullable Integer kept;

  @Override
  public ExitStatus run(Invocation invocation) {
    if (age == null && kept == null) {
      throw new BadInput("usage", "say which runs are to go, with --older-than or --keep");
    }
    String days = Objects.requireNonNullElse(age, "0");
    if (!days.matches("\\d{1,6}d?") || (kept != null && kept < 0)) {
      throw new BadInput(
          "usage", "--older-than takes days, such as 90d, and --keep a count from 0");
    }
    Instant time = Instant.now().minus(Duration.ofDays(Long.parseLong(days.replace("d", ""))));
    try (HistoryFile history = invocation.history()) {
      int count = new Tunings(history).prune(time, Objects.requireNonNullElse(kept, 0));
      invocation.terminal().result("Deleted " + count + (count == 1 ? " run." : " runs."));
    }
    return ExitStatus.DONE;
  }
}
