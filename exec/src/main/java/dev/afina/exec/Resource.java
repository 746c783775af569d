package dev.afina.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A text that ships beside a class: a script, a schema or C source. */
public record Resource(Class<?> owner, String name) {
  public String text() {
    try (InputStream stream = requireNonNull(owner.getResourceAsStream(name), name)) {
      return new String(stream.readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
