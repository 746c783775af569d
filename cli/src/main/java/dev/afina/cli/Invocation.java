package dev.afina.cli;

import dev.afina.cli.terminal.Terminal;
import java.nio.file.Path;
import java.util.Map;

/**
 * All that a command knows of the process around it.
 *
 * @param directory the working folder, as an absolute path
 */
record Invocation(Path directory, Map<String, String> environment, Terminal terminal) {}
