package dev.afina.loops;

import dev.afina.exec.runner.Processor;
import dev.afina.polyhedral.Machine;

/** Describes a processor to the scheduler. */
public final class Machines {
  private Machines() {}

  public static Machine of(Processor processor, int threads) {
    return new Machine(
        threads,
        processor.vectorBytes(),
        processor.vectorRegisters(),
        processor.level1Bytes(),
        processor.level2Bytes());
  }
}
