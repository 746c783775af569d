package dev.afina.tuner.result;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The answer of a tuning. */
public enum Verdict {
  FASTER,
  NO_GAIN,
  NOTHING_TO_TRY;

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
