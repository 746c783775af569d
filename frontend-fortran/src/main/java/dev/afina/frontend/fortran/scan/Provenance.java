package dev.afina.frontend.fortran.scan;

/** How a line or a statement relates to what the author wrote in the file. */
public enum Provenance {
  WRITTEN,
  /** The preprocessor put names or real numbers in the place of macros. */
  ALIASED,
  /** It changed more. */
  EXPANDED,
  /** It stands in another file. */
  INCLUDED
}
