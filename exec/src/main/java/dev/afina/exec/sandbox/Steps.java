package dev.afina.exec.sandbox;

import dev.afina.exec.Labels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the {@link Launcher} does, in order, before it starts a command. */
final class Steps {
  /** Each has a function of its name in launcher.c. */
  enum Step {
    /** Enters a mount namespace, and a user namespace if that is needed for it. */
    ISOLATE,
    /** Enters a network namespace, and brings its loopback up. */
    LOOPBACK,
    /** Makes all mounts read-only, but for the kernel's interfaces. */
    SEAL,
    /** Mounts on a target a source, with the mounts below it. */
    SHOW,
    /** The same, and makes the target writable. */
    SHARE,
    /**
     * Mounts an empty file system that {@link #SHOW} leaves out, with all that is mounted on it.
     */
    STAGE,
    /** Mounts an empty file system. */
    MEMORY,
    FOLDER,
    /** Makes the kind of file that stands for a deleted one in an overlay's layer. */
    WHITEOUT,
    /** Mounts on a target the read-only overlay of two layers, the higher one first. */
    MERGE,
    /** The same, with an upper layer and its work folder. */
    OVERLAY,
    /** Makes a mount the root. */
    ROOT,
    DIRECTORY,
    /** Begins a set of Landlock rules. */
    LANDLOCK,
    /** Allows any change below a folder. */
    ALLOW_ALL,
    /** Allows writing to a file that exists, or to those below a folder. */
    ALLOW_WRITING,
    /** Forbids the changes that no rule allows. */
    ENFORCE,
    /** Reports the paths that the command tries to change. It must be the last change of rights. */
    TRACE
  }

  private final List<String> words = new ArrayList<>();

  Steps add(Step step, Path... paths) {
    words.add(Labels.of(step));
    Stream.of(paths).map(Path::toString).forEach(words::add);
    return this;
  }

  /** Adds a step that may fail. */
  Steps attempt(Step step, Path... paths) {
    words.add("try");
    return add(step, paths);
  }

  List<String> words() {
    return List.copyOf(words);
  }
}
