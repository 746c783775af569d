package dev.afina.frontend.fortran.parse;

/** An attribute of a declared name. */
public enum Attribute {
  ALLOCATABLE,
  ASYNCHRONOUS,
  /** Its size comes with the actual argument, which need not be contiguous. */
  ASSUMED_SHAPE,
  CONTIGUOUS,
  CRAY_POINTEE,
  DUMMY,
  /** An external procedure. */
  EXTERNAL,
  /** A name that stands for whichever procedure suits the arguments. */
  GENERIC,
  INTENT_OUT,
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
  VALUE,
  VOLATILE
}
