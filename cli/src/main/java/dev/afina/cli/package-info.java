/** Commands and terminal output. */
@NullMarked
package dev.afina.cli;

import org.jspecify.annotations.NullMarked;
