/** The Fortran front end: scan, parse, scope, flow, model, and write back. */
@NullMarked
package dev.afina.frontend.fortran;

import org.jspecify.annotations.NullMarked;
