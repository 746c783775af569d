/** The language server. Start at {@link dev.afina.cli.lsp.Server}. */
@NullMarked
package dev.afina.cli.lsp;

import org.jspecify.annotations.NullMarked;
