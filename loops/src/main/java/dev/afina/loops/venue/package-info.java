/** Where builds and trials take place: on this machine, or in the jobs of a cluster. */
@NullMarked
package dev.afina.loops.venue;

import org.jspecify.annotations.NullMarked;
