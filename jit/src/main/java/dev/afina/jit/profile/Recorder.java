package dev.afina.jit.profile;

import dev.afina.exec.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One flight recording of a JVM, kept in {@code folder}. */
public record Recorder(Path folder) {
  private static final int MOST_SAMPLES = 20_000;

  /** The JVM's options, for a run of about so many {@code seconds}. */
  public List<String> options(double seconds) throws IOException {
    String settings =
        new Resource(Recorder.class, "profile.jfc")
            .text()
            .formatted(Math.max(1, Math.round(1000 * seconds / MOST_SAMPLES)));
    return List.of(
        "-Xlog:jfr+startup=off",
        // Without it, a sample in compiled code is attributed to the next safepoint.
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:+DebugNonSafepoints",
        "-XX:FlightRecorderOptions:stackdepth=24,repository=\"%s\"".formatted(folder),
        "-XX:StartFlightRecording:filename=\"%s\",settings=\"%s\""
            .formatted(file(), Files.writeString(folder.resolve("profile.jfc"), settings)));
  }

  /** Empty if the JVM halted without writing it. The recording is deleted. */
  public Optional<Profile> take() throws IOException {
    if (file().toFile().length() == 0) {
      return Optional.empty();
    }
    Profile profile = Profile.read(file());
    Files.delete(file());
    return Optional.of(profile);
  }

  private Path file() {
    return folder.resolve("profile.jfr");
  }
}
