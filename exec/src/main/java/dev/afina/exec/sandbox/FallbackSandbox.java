package dev.afina.exec.sandbox;

import dev.afina.exec.BadInput;
import dev.afina.exec.process.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Goes from overlays to bind mounts when a command needs what an overlay cannot do. Commands see
 * the same paths and snapshots in both.
 */
final class FallbackSandbox implements Sandbox {
  /** The errors for renaming a folder of a lower layer, and for changing a foreign file. */
  private static final Pattern LIMIT_OF_OVERLAYS =
      Pattern.compile("(?i)cross-device link|value too large for (defined )?data type");

  interface Opener {
    Sandbox open() throws IOException;
  }

  private final Opener fallback;
  private volatile Sandbox current;
  private boolean tried;

  FallbackSandbox(Sandbox overlays, Opener fallback) {
    current = overlays;
    this.fallback = fallback;
  }

  @Override
  public Level level() {
    return current.level();
  }

  @Override
  public Path inside(Path path) {
    return path;
  }

  @Override
  public String inside(String text) {
    return text;
  }

  @Override
  public String inUsersTerms(String text) {
    return current.inUsersTerms(text);
  }

  @Override
  public boolean separatesFiles() {
    return current.separatesFiles();
  }

  @Override
  public boolean separatesNetworks() throws IOException {
    return current.separatesNetworks();
  }

  @Override
  public Confined run(Command command, Snapshot files, Access access) throws IOException {
    EmptyFolders empty = EmptyFolders.of(access);
    Sandbox used = current;
    Confined confined;
    try {
      confined = used.run(command, files, access);
    } catch (SetupFailure failure) {
      return retry(used, command, files, access, empty).orElseThrow(() -> failure);
    }
    return !confined.completion().ending().succeeded()
            && LIMIT_OF_OVERLAYS.matcher(confined.completion().errors()).find()
        ? retry(used, command, files, access, empty).orElse(confined)
        : confined;
  }

  /** Tries the fallback, at most once, and keeps to it if the command succeeds there. */
  private synchronized Optional<Confined> retry(
      Sandbox failed, Command command, Snapshot files, Access access, EmptyFolders empty)
      throws IOException {
    if (failed.level() != current.level()) {
      // Another thread has gone over to the fallback meanwhile.
      empty.restore();
      return Optional.of(current.run(command, files, access));
    }
    if (tried) {
      return Optional.empty();
    }
    tried = true;
    try {
      Sandbox other = fallback.open();
      empty.restore();
      Confined confined = other.run(command, files, access);
      if (confined.completion().ending().succeeded()) {
        current = other;
      }
      return Optional.of(confined);
    } catch (SetupFailure | BadInput unusable) {
      return Optional.empty();
    }
  }
}
