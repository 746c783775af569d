/** From a lifted loop to a nest for the scheduler, and to the tests on which that nest rests. */
@NullMarked
package dev.afina.speculate.model;

import org.jspecify.annotations.NullMarked;
