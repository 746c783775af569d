/** Dependences, legality, schedules and code shapes, on isl. No language, no I/O. */
@NullMarked
package dev.afina.polyhedral;

import org.jspecify.annotations.NullMarked;
