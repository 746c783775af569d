package dev.afina.cli;

/** How a command ended, and what it printed, one byte to a character. */
public record Finished(int status, String out, String err) {}
