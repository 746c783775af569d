package dev.afina.tuner.history;

import dev.afina.exec.Digest;

/**
 * A piece of code that is tuned.
 *
 * @param identity the same only for the same code, built and run in the same way
 * @param signature the same for similar code, on which the same candidates are likely to win
 */
public record Subject(Digest identity, String signature) {}
