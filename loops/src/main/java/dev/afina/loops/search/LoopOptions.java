package dev.afina.loops.search;

import java.nio.file.Path;

/**
 * How the user wants loops to be tuned.
 *
 * @param directory the user's working folder, from which messages name files
 * @param reassociate whether real sums and products may change their order
 */
public record LoopOptions(Path directory, boolean reassociate) {}
