package dev.afina.exec.trial;

/**
 * What one run of a server has shown, in seconds.
 *
 * @param goal the figure that is to fall
 * @param load that of its throughput or its latency
 */
public record ServiceTimes(double goal, double load) {}
