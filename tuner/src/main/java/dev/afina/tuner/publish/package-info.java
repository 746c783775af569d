/**
 * Turns what the driver has found into the files of the out folder, result.json and the summary.
 */
@NullMarked
package dev.afina.tuner.publish;

import org.jspecify.annotations.NullMarked;
