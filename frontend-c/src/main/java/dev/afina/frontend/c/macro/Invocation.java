package dev.afina.frontend.c.macro;

import java.util.Optional;

/**
 * One use of a macro.
 *
 * @param serial tells apart two uses of one macro in another's body
 * @param written its place among the unexpanded tokens; empty if a macro's body has part of it
 */
record Invocation(int serial, String name, boolean objectLike, Optional<Span> written) {}
