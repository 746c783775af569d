package dev.afina.loops.search;

import dev.afina.build.Program;
import dev.afina.build.Source;
import dev.afina.build.Workshop;
import dev.afina.exec.Host;
import dev.afina.exec.process.Shell;
import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.FileChange;
import dev.afina.tuner.out.OutFolder;
import dev.afina.tuner.result.Result;
import dev.afina.tuner.result.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Leaves the changes that a tuning found in the out folder, in place of what an earlier one left.
 */
record Results(
    TuneRequest request, Workshop workshop, Program program, Host host, OutFolder folder) {

  /** The version of each compiler. Asked early, while the budget has room. */
  Map<String, String> tools() throws IOException {
    Map<String, String> tools = new HashMap<>(Map.of("java", Runtime.version().toString()));
    for (Source source : program.sources()) {
      List<String> compiler = source.compilation().compiler();
      if (!tools.containsKey(Shell.line(compiler))) {
        tools.put(
            Shell.line(compiler),
            workshop.ask(compiler, "--version").lines().findFirst().orElse(""));
      }
    }
    return tools;
  }

  Result write(Conclusion conclusion, Cycle cycle, Map<String, String> tools) throws IOException {
    Setting setting =
        new Setting(
            host,
            cycle.threads(),
            tools,
            flags(),
            program.buildCommand(writeCopies(conclusion.changes())));
    return new Result(
        conclusion.verdict(),
        conclusion.speedup().orElse(null),
        conclusion.explanation(),
        conclusion.tolerance().isExact() ? null : conclusion.tolerance().relative(),
        cycle.hotSpots(),
        conclusion.samples(),
        conclusion.runs(),
        cycle.progress(),
        setting,
        workshop.budget().elapsed());
  }

  /** Returns where the tuned copy of each changed file is. */
  private Map<Path, Path> writeCopies(List<FileChange> changes) throws IOException {

    if (changes.isEmpty()) {

      return Map.of();
    }
    ChangeSet set = ChangeSet.of(program.root(), changes);
    folder.storeWinner(new OutFolder.Winner(Optional.of(set), Map.of(), Map.of()));
    Map<Path, Path> copies = new HashMap<>();
    for (FileChange written : set.changes()) {
      for (FileChange change : changes) {
        if (Files.isSameFile(change.file(), written.file())) {
          copies.put(change.file(), request.shown(folder.copyOf(set, written)));
        }
      }
    }
    return copies;
  }

  private Map<String, List<String>> flags() {
    Map<String, List<String>> flags = new HashMap<>();
    for (Source source : program.sources()) {
      flags.put(
          request.shown(source.path()).toString(),
          source.compilation().flags().stream().map(workshop.tree()::inUsersTerms).toList());
    }
    return flags;
  }
}
