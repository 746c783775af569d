/** A source file as bytes and lines, and edits to it. It knows no language. */
@NullMarked
package dev.afina.frontend.text;

import org.jspecify.annotations.NullMarked;
