/** Builds versions of the user's program in the scratch folder, plain or with probes. */
@NullMarked
package dev.afina.build;

import org.jspecify.annotations.NullMarked;
