/** The user's executable, and BOLT, which instruments it and lays it out. */
@NullMarked
package dev.afina.layout.bolt;

import org.jspecify.annotations.NullMarked;
