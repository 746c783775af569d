package dev.afina.jit.online;

import dev.afina.exec.process.Foreground;
import dev.afina.jit.jvm.JavaCommand;
import dev.afina.jit.profile.AgentJar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One real run of a program, with the agent and a server beside it. */
public record Adaptation(JavaCommand command, AgentJar agent, Map<String, String> environment) {
  /** Returns the program's exit status. The {@code server} listens at {@code socket}. */
  public int run(Server server, Path socket) throws IOException, InterruptedException {
    Thread.ofVirtual()
        .start(() -> {
          try {
            server.serve();
          } catch (IOException failure) {
            // The agent warns that it has no server, and the program goes on.
          }
        });
    List<String> words = command.with(List.of(agent.option("mode=ml", "socket=" + socket))).words();
    return new Foreground(words, command.directory(), environment).run();
  }
}
