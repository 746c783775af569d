package dev.afina.exec.process;

/**
 * A child process that has ended.
 *
 * @param errors its standard error, without the middle if that is long
 */
public record Completion(Ending ending, double seconds, Usage usage, String errors) {}
