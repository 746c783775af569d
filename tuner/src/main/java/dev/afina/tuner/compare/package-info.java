/** Whether two runs gave the same results. */
@NullMarked
package dev.afina.tuner.compare;

import org.jspecify.annotations.NullMarked;
