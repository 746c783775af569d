/** The objects that a nest reaches, as variables of the IR. */
@NullMarked
package dev.afina.frontend.cxx.memory;

import org.jspecify.annotations.NullMarked;
