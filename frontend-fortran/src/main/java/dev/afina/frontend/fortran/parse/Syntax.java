package dev.afina.frontend.fortran.parse;

/** One statement, parsed. Names of constructs are in lower case, and empty when there is none. */
public sealed interface Syntax permits Action, Specification {}
