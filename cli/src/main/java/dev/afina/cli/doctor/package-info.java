/** Looks for the tools that Afina uses. */
@NullMarked
package dev.afina.cli.doctor;

import org.jspecify.annotations.NullMarked;
