/** A file and its headers as all builds see them: every branch, and every macro definition. */
@NullMarked
package dev.afina.frontend.c.cpp;

import org.jspecify.annotations.NullMarked;
