package dev.afina.frontend.fortran.scan;

/** How a line or a statement relates to what the author wrote in the file. */
public enum Provenance {
  WRITTEN,
  /** The preprocessor only replaced macros with names or real numbers. */
  ALIASED,
  /** The preprocessor changed more than that. */
  EXPANDED,
  /** It stands in another file. */
  INCLUDED
}
