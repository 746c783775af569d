package dev.afina.cli;

import dev.afina.exec.BadInput;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that run the user's program in the sandbox. */
final class TrialOptions {
  private static final int HIGHEST_STATUS = 255;

  @Option(
      names = "--status",
      paramLabel = "N",
      description = "The exit status of a good run, if it is not 0.")
  private int status;

  @Mixin private SandboxOption sandbox = new SandboxOption();

  boolean anyGiven() {
    return status != 0 || sandbox.isGiven();
  }

  int status() {
    if (status < 0 || status > HIGHEST_STATUS) {
      throw new BadInput("usage", "--status must be from 0 to " + HIGHEST_STATUS);
    }
    return status;
  }

  SandboxOption sandbox() {
    return sandbox;
  }
}
