/** The front end for C++. */
@NullMarked
package dev.afina.frontend.cxx;

import org.jspecify.annotations.NullMarked;
