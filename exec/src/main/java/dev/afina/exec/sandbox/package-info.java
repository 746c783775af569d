/** Runs commands on the user's files without letting them change any. */
@NullMarked
package dev.afina.exec.sandbox;

import org.jspecify.annotations.NullMarked;
