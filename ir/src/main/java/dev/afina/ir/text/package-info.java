/** The IR as text, for tests and debugging. docs/ir.md shows the grammar. */
@NullMarked
package dev.afina.ir.text;

import org.jspecify.annotations.NullMarked;
