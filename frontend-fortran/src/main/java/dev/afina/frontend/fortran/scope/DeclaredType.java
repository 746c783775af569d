package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.TypeSpec;

/** A type, and the scope that gives a meaning to the names in it. */
public record DeclaredType(TypeSpec spec, Scope scope) {}
