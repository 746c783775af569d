package dev.afina.agent.speculate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.bytecode.protocol.Message;
import dev.afina.bytecode.protocol.ShippedWinners;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The winners that {@code afina tune} has packed into this copy of the agent's jar. With them, no
 * other loop gets a probe, and there is neither a scheduler nor a race.
 *
 * @param threads for how many they were made
 */
public record PackedWinners(int threads, List<String> names) implements Remembered {
  /** Empty in Afina's own jar. */
  public static Optional<PackedWinners> inOwnJar() throws IOException {
    try (InputStream index = open(ShippedWinners.INDEX)) {
      if (index == null) {
        return Optional.empty();
      }
      List<String> lines = List.of(new String(index.readAllBytes(), UTF_8).split("\n", -1));
      return Optional.of(
          new PackedWinners(Integer.parseInt(lines.get(0)), lines.subList(1, lines.size())));
    }
  }

  private static @Nullable InputStream open(String name) {
    return PackedWinners.class.getResourceAsStream("/" + ShippedWinners.FOLDER + name);
  }

  /** By method, the loops that have a winner in the class file with this {@code checksum}. */
  Map<Integer, BitSet> loopsOf(long checksum) {
    Map<Integer, BitSet> loops = new HashMap<>();
    String prefix = VersionCache.prefixOf(checksum);
    for (String name : names) {
      if (name.startsWith(prefix)) {
        String[] parts = name.split("-", -1);
        BitSet ofMethod = loops.getOrDefault(Integer.parseInt(parts[1]), new BitSet());
        ofMethod.set(Integer.parseInt(parts[2]));
        loops.put(Integer.parseInt(parts[1]), ofMethod);
      }
    }
    return loops;
  }

  @Override
  public Optional<VersionCache.Entry> load(Message.Request request) {
    try (InputStream file = open(VersionCache.nameOf(request))) {
      return file == null ? Optional.empty() : VersionCache.read(file, null, request);
    } catch (IOException damaged) {
      return Optional.empty();
    }
  }
}
