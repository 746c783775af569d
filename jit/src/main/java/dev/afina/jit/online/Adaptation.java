package dev.afina.jit.online;

import dev.afina.jit.jvm.JavaCommand;
import dev.afina.jit.profile.AgentJar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * One real run of a program, with the agent and a server beside it. Unlike a trial it shares the
 * user's terminal, has no time limit, and goes on if Afina is killed.
 */
public record Adaptation(JavaCommand command, AgentJar agent, Map<String, String> environment) {

  /** Returns the program's exit status. The {@code server} listens at {@code socket}. */
  public int run(Server server, Path socket) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(
                command.with(List.of(agent.option("mode=ml", "socket=" + socket))).words())
            .directory(command.directory().toFile())
            .inheritIO();
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process program = builder.start();
    Thread.ofVirtual()
        .start(() -> {
          try {
            server.serve();
          } catch (IOException failure) {
            // The agent warns that it has no server, and the program goes on.
          }
        });
    // A signal that asks Afina to stop is meant for the program, whose own hooks get their time.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> {
              program.destroy();
              program.onExit().join();
            }));
    return program.waitFor();
  }
}
