package dev.afina.exec.sandbox;

import java.io.IOException;

/** A level of sandbox cannot be set up, here or around these files. No command has run. */
final class SetupFailure extends IOException {
  SetupFailure(String reason) {
    super(reason);
  }
}
