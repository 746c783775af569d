/** Program units, and what each name means in them. */
@NullMarked
package dev.afina.frontend.fortran.scope;

import org.jspecify.annotations.NullMarked;
