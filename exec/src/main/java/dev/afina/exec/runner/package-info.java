/** Builds and runs configurations of a program: here, in Slurm jobs, or as a replay. */
@NullMarked
package dev.afina.exec.runner;

import org.jspecify.annotations.NullMarked;
