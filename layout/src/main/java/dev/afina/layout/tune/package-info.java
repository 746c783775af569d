/** The optimization that lays out a linked program. */
@NullMarked
package dev.afina.layout.tune;

import org.jspecify.annotations.NullMarked;
