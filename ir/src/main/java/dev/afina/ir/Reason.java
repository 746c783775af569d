package dev.afina.ir;

/**
 * Why something was left alone, in the user's terms.
 *
 * @param id a stable name for this kind of reason, such as {@code impure-call}
 */
public record Reason(Origin origin, String id, String message) {}
