package dev.afina.frontend.c.macro;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * An expanded token, with the macros that produced it.
 *
 * @param written its position among the unexpanded tokens; empty if it is from a macro's body
 * @param opens the invocations whose expansions start with it, outermost first
 * @param closes the invocations whose expansions end with it
 * @param constant the numeric macro that it is part of
 * @param isPainted whether it names a macro that was being expanded, and so is never expanded again
 */
record TracedToken(
    String text,
    OptionalInt written,
    List<Invocation> opens,
    List<Invocation> closes,
    Optional<String> constant,
    boolean isPainted) {
  static TracedToken of(String text, OptionalInt written) {
    return new TracedToken(text, written, List.of(), List.of(), Optional.empty(), false);
  }

  boolean is(String spelling) {
    return text.equals(spelling);
  }

  TracedToken opening(Invocation outer) {
    List<Invocation> all = Stream.concat(Stream.of(outer), opens.stream()).toList();
    return new TracedToken(text, written, all, closes, constant, isPainted);
  }

  TracedToken closing(Invocation outer) {
    List<Invocation> all = Stream.concat(Stream.of(outer), closes.stream()).toList();
    return new TracedToken(text, written, opens, all, constant, isPainted);
  }

  TracedToken partOf(String macro) {
    return new TracedToken(text, written, opens, closes, Optional.of(macro), isPainted);
  }

  TracedToken painted() {
    return new TracedToken(text, written, opens, closes, constant, true);
  }

  TracedToken pastedTo(TracedToken next) {
    return new TracedToken(
        text + next.text,
        OptionalInt.empty(),
        List.of(),
        List.of(),
        constant.or(next::constant),
        false);
  }

  /**
   * One use of a macro.
   *
   * @param serial distinguishes two uses of one macro in another macro's body
   * @param written its span among the unexpanded tokens; empty if part of it is in a macro's body
   */
  record Invocation(int serial, String name, boolean objectLike, Optional<Span> written) {}
}
