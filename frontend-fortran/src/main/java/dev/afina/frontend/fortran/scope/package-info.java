/** Program units, scopes and name resolution. */
@NullMarked
package dev.afina.frontend.fortran.scope;

import org.jspecify.annotations.NullMarked;
