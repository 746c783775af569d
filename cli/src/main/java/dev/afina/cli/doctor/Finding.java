package dev.afina.cli.doctor;

/** Whether a {@link Requirement} is met on this machine. */
public sealed interface Finding {
  /** It is there, in this version or at this place. */
  record Found(String description) implements Finding {}

  /** It is not there, or does not work. */
  record Missing(String symptom) implements Finding {}
}
