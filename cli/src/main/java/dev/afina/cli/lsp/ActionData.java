package dev.afina.cli.lsp;

import org.eclipse.lsp4j.Position;

/** What an action without its edit carries, so that the server need remember nothing of it. */
record ActionData(String uri, int version, Position cursor, String title) {}
