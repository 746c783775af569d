package dev.afina.jit.jvm;

import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.Site;
import dev.afina.exec.trial.Executor;
import dev.afina.exec.trial.LocalExecutor;
import dev.afina.exec.trial.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs one command under one setup after another, in the user's own folder. */
public final class Launcher {
  private final JavaCommand command;
  private final Supervisor supervisor;
  private final Executor executor;

  public Launcher(JavaCommand command, Supervisor supervisor) {
    this.command = command;
    this.supervisor = supervisor;
    executor = new LocalExecutor(supervisor, Site.IN_PLACE);
  }

  public JavaCommand command() {
    return command;
  }

  public Executor executor() {
    return executor;
  }

  public Jvm inspect(double limitSeconds) throws IOException {
    return Jvm.of(command, supervisor, limitSeconds);
  }

  /** A new folder that goes when Afina ends. */
  public Path newFolder(String purpose) throws IOException {
    return supervisor.newFolder(purpose);
  }

  /** The command with a jvm.args for {@code setup}, just as the user would run it. */
  public JavaCommand under(Setup setup) throws IOException {
    ArgsFolder folder = new ArgsFolder(newFolder("setup"));
    folder.writeArgs(setup, "a trial.");
    return command.with(List.of(folder.option()));
  }

  public Outcome run(JavaCommand variant, double limitSeconds) throws IOException {
    return executor.run(variant.trial(limitSeconds));
  }
}
