package dev.afina.cli;

import picocli.CommandLine.Command;

@Command(
    name = "agent",
    description = {
      "Print the path of the agent, which counts or times calls, or speculates on loops.",
      "Its options: mode=counter|training|ml, sampling, sample_size, w_sampling, wo_sampling,"
          + " filter, min_size, skip, path, socket, record_code and debug.",
      "With mode=speculate: scheduling, threads, skip, path, remember, rehearse, launcher and"
          + " debug."
    },
    footerHeading = "%nExample:%n",
    footer = "  java \"-javaagent:$(afina jit agent)=mode=training;path=times\" -jar app.jar")
final class JitAgentCommand implements Action {
  @Override
  public ExitStatus run(Invocation invocation) {
    invocation.terminal().result(Installation.agent().file().toString());
    return ExitStatus.DONE;
  }
}
