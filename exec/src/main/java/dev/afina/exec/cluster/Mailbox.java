package dev.afina.exec.cluster;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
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
record Mailbox(Path folder, String own, String other) {
  /** The end that {@code job} itself has. */
  static Mailbox ofJob(Path folder, String job) {
    return new Mailbox(folder, job + ".question", job + ".answer");
  }

  /** Keeps a relative path relative, where Jackson would resolve it against this JVM's folder. */
  static ObjectMapper json() {
    return new ObjectMapper()
        .registerModule(
            new SimpleModule()
                .addSerializer(Path.class, ToStringSerializer.instance)
                .addDeserializer(
                    Path.class,
                    new JsonDeserializer<>() {
                      @Override
                      public Path deserialize(JsonParser parser, DeserializationContext context)
                          throws IOException {
                        return Path.of(parser.getText());
                      }
                    }));
  }

  Mailbox opposite() {
    return new Mailbox(folder, other, own);
  }

  /** The other end must have taken the last one. */
  void send(Object message) throws IOException {
    AtomicWrite.write(folder.resolve(other), json().writeValueAsBytes(message));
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
  <T> T take(Class<T> type) throws IOException {
    Poll poll = new Poll();
    while (!hasMail()) {
      poll.pause();
    }
    byte[] message = Files.readAllBytes(folder.resolve(own));
    Files.delete(folder.resolve(own));
    return json().readValue(message, type);
  }
}
