/** Access paths in C, and alias analysis on them. */
@NullMarked
package dev.afina.frontend.c.memory;

import org.jspecify.annotations.NullMarked;
