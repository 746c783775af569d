/** Turns a lifted loop into a nest for the scheduler, and into the run-time tests that it needs. */
@NullMarked
package dev.afina.speculate.model;

import org.jspecify.annotations.NullMarked;
