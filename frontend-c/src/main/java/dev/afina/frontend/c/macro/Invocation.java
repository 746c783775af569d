package dev.afina.frontend.c.macro;

import java.util.Optional;

/**
 * One use of a macro.
 *
 * @param serial distinguishes two uses of one macro in another macro's body
 * @param written its span among the unexpanded tokens; empty if part of it is in a macro's body
 */
record Invocation(int serial, String name, boolean objectLike, Optional<Span> written) {}
