/** The threshold below which generated code leaves a run to the original. */
@NullMarked
package dev.afina.polyhedral.emit;

import org.jspecify.annotations.NullMarked;
