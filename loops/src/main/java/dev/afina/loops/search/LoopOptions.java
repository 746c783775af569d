package dev.afina.loops.search;

import java.nio.file.Path;
import java.util.OptionalInt;

/**
 * How the user wants loops to be tuned.
 *
 * @param directory the user's working folder, from which messages name files
 * @param threads in each process, unless Afina is to choose
 * @param reassociate whether real sums and products may change their order
 */
public record LoopOptions(Path directory, OptionalInt threads, boolean reassociate) {}
