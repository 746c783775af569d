package dev.afina.jit.online;

import dev.afina.bytecode.Features;
import dev.afina.bytecode.MethodId;

/**
 * What an agent reports of a method, for one epoch.
 *
 * @param share of the samples, from 0 to 1
 * @param callNanos the median time of a call; 0 if none was timed
 */
record HotMethod(MethodId id, double share, long callNanos, long compileNanos, Features features) {

  /** From the fields of a {@code hot} line. */
  static HotMethod parse(String line) {
    String[] fields = line.split("\t", -1);
    if (fields.length != 6 || !fields[0].equals("hot")) {
      throw new IllegalArgumentException("`" + line + "` is no report of a hot method");
    }
    return new HotMethod(
        MethodId.parse(fields[1]),
        Double.parseDouble(fields[2]),
        Long.parseLong(fields[3]),
        Long.parseLong(fields[4]),
        Features.parse(fields[5]));
  }
}
