package dev.afina.jit.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.trial.Outcome;
import dev.afina.jit.jvm.Archive;
import dev.afina.jit.jvm.JvmRunner;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sees to it that the JVM compares the jars with those that an AOT cache was made from.
 *
 * <p>Up to 25.0.3 it does not, and runs the old classes after a jar has changed (JDK-8377932): the
 * cache says that no entry of the class path was used. This writes the number that the later
 * releases write. Only the JVM's own log then counts as proof, and a cache without it is dropped.
 */
record JarCheck(List<String> setup, JvmRunner runner, DoubleSupplier limit) {
  private static final Pattern ENTRY = Pattern.compile("\\((boot|app|module) *\\) \\[(\\d+)] = ");

  /** In HotSpot's AOTClassLocationConfig: the ends of three paths, three flags, and this index. */
  private static final int FLAGS_OFFSET = 12;

  private static final int USED_INDEX_OFFSET = 16;
  private static final int HAS_APP_CLASSES = 0x010000;
  private static final int OTHER_FLAGS = 0x000101;

  /** Whether the JVM takes {@code cache}, and would refuse it for a changed jar. */
  boolean ensure(Archive cache) throws IOException {
    String log = logOfStart(cache);
    if (!provesCheck(log)) {
      repair(cache.file(), log);
      log = logOfStart(cache);
    }
    return provesCheck(log);
  }

  private String logOfStart(Archive cache) throws IOException {
    List<String> options =
        List.of("--dry-run", cache.flag(), "-XX:AOTMode=on", "-Xlog:class+path=info");
    Outcome start =
        runner.run(Stream.concat(options.stream(), setup.stream()).toList(), limit.getAsDouble());
    Path printed = Path.of(start.outputs().getFirst().file());
    return start.ending().succeeded() ? Files.readString(printed, ISO_8859_1) : "";
  }

  private static boolean provesCheck(String log) {
    return log.contains("Archived app classpath validation: passed")
        || (!log.isEmpty() && count(log, "boot") > 0 && count(log, "app") == 0);
  }

  private static int count(String log, String group) {
    return (int) ENTRY.matcher(log).results().filter(entry -> entry.group(1).equals(group)).count();
  }

  /** Does nothing unless exactly one place in the file fits. */
  private static void repair(Path cache, String log) throws IOException {
    int bootEnd = count(log, "boot");
    int appEnd = bootEnd + count(log, "app");
    int moduleEnd = appEnd + count(log, "module");
    if (bootEnd == 0 || !cache.toFile().setWritable(true)) {
      return;
    }
    try (FileChannel file =
        FileChannel.open(cache, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      ByteBuffer bytes =
          file.map(FileChannel.MapMode.READ_WRITE, 0, file.size()).order(ByteOrder.LITTLE_ENDIAN);
      int[] places =
          IntStream.iterate(0, at -> at + 3 * Long.BYTES <= bytes.limit(), at -> at + Long.BYTES)
              .filter(at ->
                  bytes.getInt(at) == bootEnd
                      && bytes.getInt(at + Integer.BYTES) == appEnd
                      && bytes.getInt(at + 2 * Integer.BYTES) == moduleEnd
                      && (bytes.getInt(at + FLAGS_OFFSET) & ~OTHER_FLAGS) == HAS_APP_CLASSES
                      && bytes.getLong(at + USED_INDEX_OFFSET) == 0)
              .toArray();
      if (places.length == 1) {
        bytes.putInt(places[0] + USED_INDEX_OFFSET, appEnd - 1);
      }
    }
  }
}
