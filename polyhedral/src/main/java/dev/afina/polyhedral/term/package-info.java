/** Quasi-affine expressions and conditions over named integers, as plain data. */
@NullMarked
package dev.afina.polyhedral.term;

import org.jspecify.annotations.NullMarked;
