/** What a tuning found, and result.json. */
@NullMarked
package dev.afina.tuner.result;

import org.jspecify.annotations.NullMarked;
