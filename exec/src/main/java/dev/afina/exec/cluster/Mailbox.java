package dev.afina.exec.cluster;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.exec.AtomicWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One end of an exchange of JSON files, in a folder that two machines share.
 *
 * @param own the name that the other end sends to
 */
public record Mailbox(Path folder, String own, String other) {
  /** The end that {@code job} itself has. */
  public static Mailbox ofJob(Path folder, String job) {
    return new Mailbox(folder, job + ".question", job + ".answer");
  }

  Mailbox opposite() {
    return new Mailbox(folder, other, own);
  }

  /** The other end must have taken the last one. */
  public void send(Object message) throws IOException {
    AtomicWrite.write(folder.resolve(other), new ObjectMapper().writeValueAsBytes(message));
  }

  /** NFS goes on denying a name that it once missed, until its folder is listed. */
  static Set<String> namesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).collect(Collectors.toSet());
    }
  }

  boolean hasMail() throws IOException {
    return namesIn(folder).contains(own);
  }

  /** Waits for as long as the folder is there. */
  public <T> T take(Class<T> type) throws IOException {
    Poll poll = new Poll();
    while (!hasMail()) {
      poll.pause();
    }
    byte[] message = Files.readAllBytes(folder.resolve(own));
    Files.delete(folder.resolve(own));
    return new ObjectMapper().readValue(message, type);
  }
}
