package dev.afina.cli.speculate;

import dev.afina.bytecode.protocol.Message;
import dev.afina.bytecode.protocol.MessageReader;
import dev.afina.bytecode.protocol.MessageWriter;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Stands between the agent and the scheduler, which it gives another class than the program's. The
 * versions are then wrong as a fault of the lifter would make them.
 */
final class WrongScheduler {
  private WrongScheduler() {}

  /** The arguments are the launcher and the other class file. */
  public static void main(String[] arguments) throws IOException {
    byte[] other = Files.readAllBytes(Path.of(arguments[1]));
    Process scheduler =
        new ProcessBuilder(arguments[0], "scheduler")
            .redirectOutput(ProcessBuilder.Redirect.INHERIT)
            .start();
    MessageReader in = new MessageReader(System.in);
    MessageWriter out = new MessageWriter(scheduler.getOutputStream());
    try {
      while (true) {
        Message message = in.read();
        out.write(
            message instanceof Message.Request request
                ? new Message.Request(
                    request.site(),
                    other,
                    request.method(),
                    request.loop(),
                    request.classes(),
                    request.threads(),
                    request.incremental(),
                    request.plans(),
                    request.judged())
                : message);
      }
    } catch (EOFException _) {
      scheduler.destroy();
    }
  }
}
