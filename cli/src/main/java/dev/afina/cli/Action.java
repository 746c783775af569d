package dev.afina.cli;

import java.io.IOException;

/** A command whose options picocli has filled in. It leaves its errors to {@link Failures}. */
interface Action {
  ExitStatus run(Invocation invocation) throws IOException, InterruptedException;
}
