package dev.afina.exec.trial;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What a run printed, or one file that it wrote.
 *
 * @param name what messages call it; unique in a trial
 * @param file where it is kept. There is no such file if the run did not write it.
 * @param ignored as in {@link dev.afina.exec.workload.Run}
 */
public record Output(String name, String file, List<String> ignored) {
  public Output {
    ignored = List.copyOf(ignored);
  }

  public boolean exists() {
    return Files.isRegularFile(Path.of(file));
  }
}
