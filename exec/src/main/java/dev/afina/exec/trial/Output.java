package dev.afina.exec.trial;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What a run printed, or one file that it wrote.
 *
 * @param run which of the workload's, counted from 0
 * @param name {@link #STANDARD}, or the file's path: from the workload's root if it lies inside,
 *     and else absolute
 * @param file where it is kept. There is no such file if the run deleted it, or if {@code outputs}
 *     names it and the run did not write it.
 * @param ignored as in {@link dev.afina.exec.workload.Run}
 */
public record Output(int run, String name, String file, List<String> ignored) {
  public static final String STANDARD = "the standard output";

  public Output {
    ignored = List.copyOf(ignored);
  }

  public boolean exists() {
    return Files.isRegularFile(Path.of(file));
  }
}
