/** The optimization of compilers, their flags and the environment of a run. */
@NullMarked
package dev.afina.settings;

import org.jspecify.annotations.NullMarked;
