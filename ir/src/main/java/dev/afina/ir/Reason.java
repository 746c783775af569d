package dev.afina.ir;

import java.util.Optional;

/**
 * Why something was left alone, in the user's terms.
 *
 * @param id a stable name for this kind of reason, such as {@code impure-call}
 */
public record Reason(Origin origin, String id, String message) {
  /** One sentence on what the user could do about it, if there is anything. */
  public Optional<String> advice() {
    return MissedReason.withId(id).flatMap(MissedReason::advice);
  }
}
