/** A pool of Slurm jobs, each of which answers questions through a shared folder. */
@NullMarked
package dev.afina.exec.cluster;

import org.jspecify.annotations.NullMarked;
