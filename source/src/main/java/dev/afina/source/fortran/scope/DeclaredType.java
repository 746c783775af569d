package dev.afina.source.fortran.scope;

import dev.afina.source.fortran.parse.TypeSpec;

/** A type, and the scope that gives a meaning to the names in it. */
public record DeclaredType(TypeSpec spec, Scope scope) {}
