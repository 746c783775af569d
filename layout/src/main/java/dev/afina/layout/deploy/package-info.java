/** A launcher in front of a program, which keeps its layout current. */
@NullMarked
package dev.afina.layout.deploy;

import org.jspecify.annotations.NullMarked;
