package dev.afina.frontend.fortran.parse;

/** What a declaration can say of a name besides its type and rank. */
public enum Attribute {
  ALLOCATABLE,
  ASYNCHRONOUS,
  /** Its size comes with the actual argument, which need not be contiguous. */
  ASSUMED_SHAPE,
  CONTIGUOUS,
  CRAY_POINTEE,
  DUMMY,
  /** A procedure of the program. */
  EXTERNAL,
  /** A name that stands for whichever procedure suits the arguments. */
  GENERIC,
  INTRINSIC,
  NAMELIST,
  OPTIONAL,
  PARAMETER,
  POINTER,
  PRIVATE,
  PUBLIC,
  RESULT,
  SAVE,
  TARGET,
  THREADPRIVATE,
  VOLATILE
}
