package dev.afina.exec.runner;

/** What the shape of fast code depends on, for one core of a machine. */
public record Processor(int vectorBytes, int vectorRegisters, int level1Bytes, int level2Bytes) {}
