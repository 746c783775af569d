package dev.afina.refactor;

/**
 * How a loop moves through an array.
 *
 * @param step in words, such as "contiguous" or "a column apart"
 */
public record Stride(String array, String step) {}
