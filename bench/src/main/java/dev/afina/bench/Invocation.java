package dev.afina.bench;

import java.util.List;

/** One way to start a build of a program, in its run directory. */
record Invocation(String logName, List<String> command, int threads) {}
