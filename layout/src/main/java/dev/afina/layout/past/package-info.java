/** All runs of a program, merged in three ways and kept in the history. */
@NullMarked
package dev.afina.layout.past;

import org.jspecify.annotations.NullMarked;
