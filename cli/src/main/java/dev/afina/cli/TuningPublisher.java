package dev.afina.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.afina.build.Target;
import dev.afina.cli.report.Report;
import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.exec.BadInput;
import dev.afina.exec.runner.Runner;
import dev.afina.tuner.Driver;
import dev.afina.tuner.Optimization;
import dev.afina.tuner.OutputVerifier;
import dev.afina.tuner.history.HistoryFile;
import dev.afina.tuner.history.Tunings;
import dev.afina.tuner.out.OutFolder;
import dev.afina.tuner.publish.ResultWriter;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Runs a tuning, and leaves its result in the out folder, in the history and on the terminal.
 *
 * @param typed the command line
 */
record TuningPublisher(TuningSetup setup, String typed) {
  /** Something that was left alone. */
  record Refusal(String place, String id, String message) {}

  /** Returns whether there is a winner. */
  boolean tune(List<Optimization> optimizations) throws IOException, InterruptedException {
    Invocation invocation = setup.invocation();
    Set<Refusal> refusals = new LinkedHashSet<>();
    try (OutFolder out = OutFolder.lock(setup.out())) {
      ResultWriter.Result result;
      try (TerminalProgress progress =
          invocation
              .terminal()
              .progress((place, id, message) -> refusals.add(new Refusal(place, id, message)))) {
        result =
            setup.run(
                optimizations,
                progress,
                new TuningSetup.Use<>() {
                  @Override
                  public void check(Driver.Request request) throws IOException {
                    ResultWriter.requireRoom(out, request.program(), request.optimizations());
                  }

                  @Override
                  public ResultWriter.Result with(
                      TuningSetup.Tuner driver, Driver.Request request, Runner runner)
                      throws IOException {
                    ResultWriter writer =
                        new ResultWriter(
                            request.build(),
                            request.program(),
                            runner,
                            out,
                            invocation.directory(),
                            !(setup.target() instanceof Target.OfCommand));
                    try {
                      return store(
                          writer.write(
                              driver.run(soFar -> store(writer.write(soFar), refusals, out))),
                          refusals,
                          out);
                    } catch (BadInput failure) {
                      if (failure.id().equals(OutputVerifier.WINNER_FAILED)) {
                        out.storeWinner(new OutFolder.Winner(Optional.empty(), Map.of(), Map.of()));
                      }
                      throw failure;
                    }
                  }
                });
      }
      OutOption.showWarnings(out, invocation);
      result.summary().forEach(invocation.terminal()::result);
      try (HistoryFile history = invocation.history()) {
        new Tunings(history).add(result.host(), invocation.directory(), result.json().toString());
      }
      invocation.terminal().result("Report: " + invocation.shown(new Report(out).file()));
      return result.won();
    }
  }

  /** Completes the JSON of {@code result}, and writes result.json and report.html. */
  private ResultWriter.Result store(
      ResultWriter.Result result, Set<Refusal> refusals, OutFolder out) throws IOException {
    ObjectMapper json = new ObjectMapper();
    ObjectNode all =
        result
            .json()
            .put("invocation", typed)
            .put("folder", setup.invocation().directory().toString());
    all.set("summary", json.valueToTree(result.summary()));
    all.set("next", json.valueToTree(result.next()));
    all.set("refusals", json.valueToTree(refusals));
    out.storeResult(all.toPrettyString() + "\n");
    new Report(out).write();
    return result;
  }
}
