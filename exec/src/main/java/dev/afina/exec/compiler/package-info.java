/** The families of compilers, and how each spells what Afina asks of it. */
@NullMarked
package dev.afina.exec.compiler;

import org.jspecify.annotations.NullMarked;
