package dev.afina.jit.learn;

import java.util.logging.LogManager;
import libsvm.svm;

/** Keeps Tribuo's log, protobuf's warnings and libsvm's dots off the user's terminal. */
final class Silence {
  private Silence() {}

  static void impose() {
    LogManager.getLogManager().reset();
    svm.svm_set_print_string_function(_ -> {});
  }
}
