/** What every front end offers: the nests of a file, and a way to write each one back. */
@NullMarked
package dev.afina.frontend;

import org.jspecify.annotations.NullMarked;
