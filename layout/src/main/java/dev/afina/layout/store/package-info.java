/** All runs of a program, merged in three ways and kept in the history. */
@NullMarked
package dev.afina.layout.store;

import org.jspecify.annotations.NullMarked;
