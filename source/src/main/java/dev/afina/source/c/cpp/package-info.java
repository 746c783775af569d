/** A file and its headers as all builds see them: every branch, and every macro definition. */
@NullMarked
package dev.afina.source.c.cpp;

import org.jspecify.annotations.NullMarked;
