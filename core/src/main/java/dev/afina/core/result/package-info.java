/** What a tuning found, and result.json. */
@NullMarked
package dev.afina.core.result;

import org.jspecify.annotations.NullMarked;
