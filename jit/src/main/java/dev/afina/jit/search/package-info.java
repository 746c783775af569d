/** The JVM's settings as axes, and a model of their effects that says what to time next. */
@NullMarked
package dev.afina.jit.search;

import org.jspecify.annotations.NullMarked;
