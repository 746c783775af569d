package dev.afina.jit.tune;

import dev.afina.exec.Digest;
import dev.afina.jit.jvm.JavaCommand;
import dev.afina.jit.jvm.Jvm;
import dev.afina.jit.search.Candidate;
import dev.afina.tuner.history.History;
import dev.afina.tuner.history.Subject;
import java.util.List;
import java.util.Optional;

/** The leader of each search, from which the next one for the same command starts. */
final class Memory {
  private final History history;
  private final Subject subject;

  Memory(History history, JavaCommand command, Jvm jvm) {
    this.history = history;
    subject =
        new Subject(
            Digest.of(List.of(command.toString(), command.directory().toString(), jvm.version())),
            "java " + jvm.programName());
  }

  /** The best for this command, or else for the same program with other arguments. */
  Optional<String> leader() {
    return history.winners(subject).stream().findFirst();
  }

  void remember(Candidate leader, double speedup) {
    history.recordAttempt(subject, leader.name(), speedup);
  }
}
