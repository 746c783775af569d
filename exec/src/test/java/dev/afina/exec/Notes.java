package dev.afina.exec;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Keeps what a job says. */
public record Notes(List<String> lines) implements Progress {
  public Notes() {
    this(new ArrayList<>());
  }

  @Override
  public void expect(Duration total) {}

  @Override
  public void step(String activity) {}

  @Override
  public void note(String message) {
    lines.add(message);
  }

  @Override
  public void reason(String place, String id, String message) {
    lines.add(message);
  }
}
