package dev.afina.polyhedral;

/**
 * What sizes are chosen for.
 *
 * @param threads 1 where the build has no OpenMP
 */
public record Machine(
    int threads, int vectorBytes, int vectorRegisters, int level1Bytes, int level2Bytes) {
  public Machine withThreads(int count) {
    return new Machine(count, vectorBytes, vectorRegisters, level1Bytes, level2Bytes);
  }
}
