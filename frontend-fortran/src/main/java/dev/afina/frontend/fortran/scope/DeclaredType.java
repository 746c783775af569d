package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.TypeSpec;

/** A type, and the scope in which the names in it are resolved. */
public record DeclaredType(TypeSpec spec, Scope scope) {}
