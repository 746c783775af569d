package dev.afina.tuner.change;

import java.nio.file.Path;

/** Why a file must not be written. */
public record Conflict(Path file, Kind kind) {
  /** Each kind, with its stable name and its message. */
  public enum Kind {
    EDITED("file-changed", "this file has changed since Afina read or wrote it"),
    MISSING("file-gone", "this file is no longer there"),
    STALE("stale-winner", "this file has changed since the tuning, so the winner is stale"),
    READ_ONLY("read-only", "this file or its folder is read-only");

    private final String id;
    private final String message;

    Kind(String id, String message) {
      this.id = id;
      this.message = message;
    }

    public String id() {
      return id;
    }

    public String message() {
      return message;
    }
  }
}
