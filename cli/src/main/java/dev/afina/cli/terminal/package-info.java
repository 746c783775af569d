/** What the user sees: results, diagnostics and progress. */
@NullMarked
package dev.afina.cli.terminal;

import org.jspecify.annotations.NullMarked;
