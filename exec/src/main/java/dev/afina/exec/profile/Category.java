package dev.afina.exec.profile;

/** Whose code a sample fell into. */
public enum Category {
  /** What the project itself has built. */
  PROGRAM,
  MATH_LIBRARY,
  MALLOC,
  MPI,
  OPEN_MP,
  /** Any other library. */
  LIBRARY,
  KERNEL,
  /** Wall time in which no thread ran. */
  WAITING
}
