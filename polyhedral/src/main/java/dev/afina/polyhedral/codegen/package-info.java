/** Turns a schedule into a tree of loops, and proves on the way that it keeps every dependence. */
@NullMarked
package dev.afina.polyhedral.codegen;

import org.jspecify.annotations.NullMarked;
