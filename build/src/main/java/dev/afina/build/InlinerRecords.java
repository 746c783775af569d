package dev.afina.build;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.exec.AtomicWrite;
import dev.afina.exec.Digest;
import dev.afina.exec.FilePaths;
import dev.afina.exec.process.Foreground;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which objects hold copies of a file's procedures, so that they follow when it changes,
 * even in a build without dependency files. Losing a record costs only speed.
 *
 * @param folder in the user's cache
 */
public record InlinerRecords(Path folder, Map<String, String> environment) {
  private static final int FORMAT = 1;

  /** Is set for a call that {@link #refresh} makes, which holds the object's lock meanwhile. */
  private static final String REMAKING = "AFINA_REMAKING";

  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * How one object was made.
   *
   * @param command the compiler and its arguments
   * @param again a line for bash that makes it again
   * @param digest of the callee's stamp, under that command's flags
   * @param contents the digest of the object that the command made
   */
  public record Entry(
      int format,
      String object,
      String directory,
      List<String> command,
      String again,
      String digest,
      String contents) {}

  /** Tells the digest that the callee has now, under the flags of a call. */
  public interface Stamps {
    String digestUnder(CompilerCall call) throws IOException;
  }

  /** Work that no other process may do for the same object meanwhile. */
  public interface Compiling<T> {
    T run() throws IOException, InterruptedException;
  }

  private static String key(Path file) {
    return Digest.of(List.of(FilePaths.real(file).toString())).hex();
  }

  public <T> T alone(Path object, Compiling<T> work) throws IOException, InterruptedException {
    try (FileChannel _ = environment.containsKey(REMAKING) ? null : locked(object)) {
      return work.run();
    }
  }

  private @Nullable FileChannel locked(Path object) throws IOException {
    FileChannel channel = null;
    try {
      channel =
          FileChannel.open(
              Files.createDirectories(folder).resolve(key(object) + ".lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE);
      channel.lock();
    } catch (IOException _) {
      // A home may be read-only or have no locks. The build must go on.
    }
    return channel;
  }

  public void add(Path callee, String digest, Path object, CompilerCall call, String again) {
    try {
      List<String> command =
          Stream.concat(Stream.of(call.compiler()), call.arguments().stream()).toList();
      AtomicWrite.write(
          Files.createDirectories(folder.resolve(key(callee))).resolve(key(object)),
          JSON.writeValueAsBytes(
              new Entry(
                  FORMAT,
                  object.toString(),
                  call.directory().toString(),
                  command,
                  again,
                  digest,
                  Digest.of(object).hex())));
    } catch (IOException _) {
      // As above.
    }
  }

  /**
   * Brings the objects up to date that hold other copies than {@code callee} would give now. Those
   * that were compiled in {@code directory} are also made at once, for a link that is under way.
   */
  public void refresh(Path callee, Path directory, Stamps stamps)
      throws IOException, InterruptedException {
    if (environment.containsKey(REMAKING)) {
      return;
    }
    for (File file :
        Objects.requireNonNullElse(
            folder.resolve(key(callee)).toFile().listFiles((_, name) -> !name.startsWith(".")),
            new File[0])) {
      try {
        Entry entry = JSON.readValue(file, Entry.class);
        Path object = Path.of(entry.object());
        CompilerCall call =
            new CompilerCall(
                Path.of(entry.directory()),
                entry.command().getFirst(),
                entry.command().subList(1, entry.command().size()),
                false);
        if (entry.format() != FORMAT || !Files.isRegularFile(object)) {
          Files.delete(file.toPath());
        } else if (!isLeftToTheBuild(object, call, callee)
            && !stamps.digestUnder(call).equals(entry.digest())) {
          Files.delete(file.toPath());
          remake(entry, call.directory().equals(directory));
        }
      } catch (IOException _) {
        // Another call has dealt with it, or its folder or its compiler is gone.
      }
    }
  }

  private static boolean isLeftToTheBuild(Path object, CompilerCall call, Path callee)
      throws IOException {
    boolean listsCallee = call.arguments().stream().anyMatch(word -> word.matches("-MM?D"));
    FileTime made = Files.getLastModifiedTime(object);
    return Files.getLastModifiedTime(call.sources().getFirst()).compareTo(made) > 0
        || (listsCallee
            && call.arguments().contains("-MF")
            && Files.getLastModifiedTime(callee).compareTo(made) > 0);
  }

  private void remake(Entry entry, boolean isNow) throws IOException, InterruptedException {
    Path object = Path.of(entry.object());
    try (FileChannel _ = locked(object)) {
      // Another command may have made it since, with other flags.
      if (isNow && Digest.of(object).hex().equals(entry.contents())) {
        Map<String, String> variables = new HashMap<>(environment);
        variables.put(REMAKING, "1");
        int _ =
            new Foreground(
                    List.of("bash", "-c", entry.again()), Path.of(entry.directory()), variables)
                .run();
      }
      // Only the build knows its flags of today, and the archives that hold the object.
      Invalidation.outdate(object);
    }
  }
}
