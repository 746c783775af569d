/** The copy of the user's files in which everything is built and run. */
@NullMarked
package dev.afina.exec.sandbox;

import org.jspecify.annotations.NullMarked;
