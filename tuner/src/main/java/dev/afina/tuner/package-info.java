/**
 * The one driver of every tuning, and the interfaces through which an optimization plugs into it.
 */
@NullMarked
package dev.afina.tuner;

import org.jspecify.annotations.NullMarked;
