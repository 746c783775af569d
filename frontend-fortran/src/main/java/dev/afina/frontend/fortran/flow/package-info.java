/** The loops of a procedure, its control flow, and which variables are live. */
@NullMarked
package dev.afina.frontend.fortran.flow;

import org.jspecify.annotations.NullMarked;
