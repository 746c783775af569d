package dev.afina.ir;

import java.util.Locale;

/** One kind of {@link Reason}. Each phase lists all of its own in one enum. */
public interface Objection {
  /** The enum constant's name, from which the reason's id is made. */
  String name();

  /** The message, as a format string. */
  String template();

  default Refusal at(Origin origin, Object... details) {
    String id = name().toLowerCase(Locale.ROOT).replace('_', '-');
    return new Refusal(new Reason(origin, id, String.format(Locale.ROOT, template(), details)));
  }
}
