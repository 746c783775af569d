package dev.afina.exec.cluster;

import dev.afina.exec.workload.SlurmOptions;
import java.nio.file.Path;

/**
 * How to get jobs.
 *
 * @param launcher starts Afina, on the nodes as here
 */
public record Cluster(SlurmOptions options, Path launcher) {}
