package dev.afina.cli;

import dev.afina.exec.BadInput;
import dev.afina.exec.process.Command;
import dev.afina.exec.runner.BuildContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Afina's own standard input, as a file that every run of the user's program can read anew. */
final class StandardInput {
  private static final Path DEVICE = Path.of("/dev/stdin");
  private static final int FILE_TYPE = 0xF000;
  private static final int CHARACTER_DEVICE = 0x2000;
  private static final long LIMIT_BYTES = 1L << 30;
  private static final int BUFFER_BYTES = 1 << 16;
  private static final Duration FIRST_BYTE = Duration.ofSeconds(1);

  private final InputStream stream;

  /** The copy of a pipe that was silent, and so was taken for no input. */
  private Optional<Path> givenUp = Optional.empty();

  StandardInput(InputStream stream) {
    this.stream = stream;
  }

  /** Refuses runs that had no input, if some has come since. */
  void requireNoneCameLate() throws IOException {
    if (givenUp.isPresent() && Files.size(givenUp.get()) > 0) {
      throw new BadInput(
          "late-input",
          "the standard input came after the runs had begun without it; give it as `< FILE`");
    }
  }

  /** The file that it is redirected from, if it is. */
  static Optional<Path> file() throws IOException {
    return Files.isRegularFile(DEVICE) && (int) Files.getAttribute(DEVICE, "unix:nlink") > 0
        ? Optional.of(DEVICE.toRealPath())
        : Optional.empty();
  }

  static boolean isPipe() throws IOException {
    return Files.exists(DEVICE)
        && file().isEmpty()
        && ((int) Files.getAttribute(DEVICE, "unix:mode") & FILE_TYPE) != CHARACTER_DEVICE;
  }

  /** A pipe is read to its end, into the scratch folder. A terminal gives no input. */
  Path capture(BuildContext context) throws IOException, InterruptedException {
    if (!isPipe()) {
      return file().orElse(Command.NO_INPUT);
    }
    Path copy = Files.createFile(context.supervisor().newFolder("input").resolve("stdin"));
    FutureTask<Boolean> copying = new FutureTask<>(() -> copyTo(copy));
    Thread reader = Thread.ofPlatform().daemon().start(copying);
    // A caller may hand down a pipe that it never writes to, nor closes.
    if (!reader.join(FIRST_BYTE) && !hasProducer() && Files.size(copy) == 0) {
      givenUp = Optional.of(copy);
      return Command.NO_INPUT;
    }
    if (reader.isAlive()) {
      context.progress().step("reading the standard input");
    }
    if (!reader.join(Duration.ofSeconds((long) context.budget().remaining()))) {
      throw context
          .budget()
          .outlastedBy("the standard input")
          .advising("If the program reads none, add `< /dev/null`.");
    }
    if (copying.state() == Future.State.FAILED) {
      throw new IOException(
          "the standard input cannot be kept: " + copying.exceptionNow().getMessage());
    }
    if (!copying.resultNow()) {
      throw new BadInput(
          "input-too-large", "a pipe may bring 1 GiB; give a larger input as `< FILE`");
    }
    return copy;
  }

  /** Returns whether all of it was within the limit. */
  private boolean copyTo(Path copy) throws IOException {
    try (OutputStream out = Files.newOutputStream(copy)) {
      byte[] buffer = new byte[BUFFER_BYTES];
      long total = 0;
      for (int count = stream.read(buffer);
          count >= 0 && total <= LIMIT_BYTES;
          count = stream.read(buffer)) {
        out.write(buffer, 0, count);
        total += count;
      }
      return total <= LIMIT_BYTES;
    }
  }

  /**
   * Whether the pipe is the standard output of some process, as in {@code generate | afina tune}.
   */
  private static boolean hasProducer() {
    return ProcessHandle.allProcesses()
        .anyMatch(process -> {
          try {
            return Files.isSameFile(Path.of("/proc/" + process.pid() + "/fd/1"), DEVICE);
          } catch (IOException notOurs) {
            return false;
          }
        });
  }
}
