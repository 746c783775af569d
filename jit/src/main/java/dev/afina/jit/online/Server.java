package dev.afina.jit.online;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.afina.bytecode.MethodId;
import dev.afina.exec.BadInput;
import dev.afina.jit.jvm.Jvm;
import dev.afina.jit.learn.Model;
import dev.afina.jit.plan.Assignment;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import jdk.net.ExtendedSocketOptions;

/**
 * Listens on a local socket that only its user can reach. docs/jit-learning.md has the protocol.
 */
public final class Server implements AutoCloseable {
  private static final String HANDSHAKE = "hello\t1\t";

  private final Path socket;
  private final ServerSocketChannel listener;
  private final Set<SocketChannel> connections = ConcurrentHashMap.newKeySet();
  private final Function<String, PlanSelector> selectors;
  private final Consumer<String> notes;

  /** Agents can connect as soon as this returns. */
  public Server(Path socket, Policy policy, Model model, TrialStore trials, Consumer<String> notes)
      throws IOException {
    this.socket = socket;
    this.notes = notes;
    selectors = program -> new PlanSelector(program, policy, model, trials, notes);
    removeIfAbandoned(socket);
    listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      listener.bind(UnixDomainSocketAddress.of(socket));
    } catch (IOException failure) {
      listener.close();
      throw new BadInput(
          "cannot-listen",
          "cannot listen at %s (%s); choose another --socket"
              .formatted(socket, failure.getMessage()),
          failure);
    }
    Files.setPosixFilePermissions(socket, PosixFilePermissions.fromString("rw-------"));
  }

  /** A server that was killed leaves its socket behind. */
  private static void removeIfAbandoned(Path socket) throws IOException {
    if (Files.exists(socket) && !Files.isRegularFile(socket) && !Files.isDirectory(socket)) {
      try (SocketChannel _ = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
        throw new BadInput("cannot-listen", "another server listens at " + socket);
      } catch (ConnectException abandoned) {
        boolean isSocket = ((int) Files.getAttribute(socket, "unix:mode") & 0xF000) == 0xC000;
        if (isSocket) {
          Files.delete(socket);
        }
      }
    }
  }

  /** Answers agents until it is closed. */
  public void serve() throws IOException {
    UserPrincipal owner = Files.getOwner(socket);
    try {
      while (true) {
        SocketChannel agent = listener.accept();
        // Another user may have connected before the socket's permissions were set.
        if (agent.getOption(ExtendedSocketOptions.SO_PEERCRED).user().equals(owner)) {
          connections.add(agent);
          Thread.ofVirtual().start(() -> serveAgent(agent));
        } else {
          agent.close();
        }
      }
    } catch (ClosedChannelException closed) {
      // Closing the listener is the normal way to stop.
    }
  }

  private void serveAgent(SocketChannel agent) {
    try (agent) {
      BufferedReader requests = new BufferedReader(Channels.newReader(agent, UTF_8));
      String handshake = requests.readLine();
      if (handshake == null) {
        return;
      }
      if (!handshake.startsWith(HANDSHAKE)) {
        throw new IllegalArgumentException("it is not from this release of Afina");
      }
      String program = Jvm.shortName(handshake.substring(HANDSHAKE.length()));
      answerEpochs(selectors.apply(program), requests, Channels.newWriter(agent, UTF_8));
    } catch (IllegalArgumentException | BadInput failure) {
      notes.accept("an agent was sent away: " + failure.getMessage());
    } catch (IOException gone) {
      // Its program has ended, and what was learned is stored already.
    } finally {
      connections.remove(agent);
    }
  }

  private static void answerEpochs(PlanSelector selector, BufferedReader requests, Writer answers)
      throws IOException {
    List<HotMethod> reports = new ArrayList<>();
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      if (!line.equals("end")) {
        reports.add(HotMethod.parse(line));
        continue;
      }
      List<MethodId> changed = selector.select(reports);
      reports.clear();
      if (!changed.isEmpty()) {
        JsonNode directives = Assignment.of(selector.plans()).directives();
        answers.write("directives\t" + directives.size() + "\t" + directives + "\n");
      }
      for (MethodId method : changed) {
        answers.write("recompile\t" + method + "\n");
      }
      answers.write("end\n");
      answers.flush();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (SocketChannel agent : connections) {
      agent.close();
    }
    Files.deleteIfExists(socket);
  }
}
