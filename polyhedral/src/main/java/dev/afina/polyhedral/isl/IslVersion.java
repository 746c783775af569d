package dev.afina.polyhedral.isl;

import dev.afina.ir.MissingLibrary;

/** Which isl this machine has. */
public final class IslVersion {
  private IslVersion() {}

  /**
   * Its name for itself, such as {@code isl-0.25-GMP}.
   *
   * @throws MissingLibrary if there is none
   */
  public static String installed() {
    return Library.text(new Library().pointer("isl_version")).strip();
  }
}
