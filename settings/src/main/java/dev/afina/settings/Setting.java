package dev.afina.settings;

/**
 * One answer on an axis. Gains are logarithms of speed-ups.
 *
 * @param value a flag, a compiler's name or a variable's value, by its axis
 * @param gain what it is believed to gain before any run
 * @param spread the standard deviation of that belief
 */
record Setting(Axis axis, String value, String description, double gain, double spread) {
  /** What it must gain to be worth the user's trouble. */
  double toll() {
    return axis.isCompiler() || axis == Axis.PGO ? 0.025 : 0.012;
  }

  /** The same, believed to pay since it did in an earlier tuning. */
  Setting favoured() {
    return new Setting(axis, value, description, Math.max(gain, 0) + spread / 2, spread);
  }

  String id() {
    return axis + " " + value;
  }
}
