package dev.afina.schedule;

import java.util.OptionalInt;

/**
 * What the user asks of {@code afina optimize}. Whichever parts are legal are applied.
 *
 * @param tileSize the size of every tile; empty for sizes that suit the machine
 */
public record Request(boolean tile, OptionalInt tileSize, boolean parallel) {}
