/** Changes to the user's files: shown as a patch, stored, applied and undone. Knows no language. */
@NullMarked
package dev.afina.tuner.change;

import org.jspecify.annotations.NullMarked;
