/** The forms in which {@code afina loops} prints its result. */
@NullMarked
package dev.afina.cli.listing;

import org.jspecify.annotations.NullMarked;
