package dev.afina.cli.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.Finished;
import dev.afina.cli.Shell;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * A small program with rare branches, a switch and an indirect call, and the shell that it lies in.
 */
record App(Shell shell) {
  static final String SOURCE =
      """
      #include <stdio.h>
      #include <stdlib.h>
      #include <string.h>
      #include <signal.h>
      __attribute__((noinline)) static long step(long x) {
        if (x % 1000 == 7) return rand() % 1 + x;
        switch (x % 6) { case 0: return x * x; case 1: return x - 9; case 2: return x / 7; case 3: return 77; case 4: return x ^ 5; }
        return x + 1;
      }
      __attribute__((noinline)) long other(long x) { return x % 3 ? x / 11 : rand() % 1; }
      long (*volatile chosen)(long) = step;
      int main(int count, char **words) {
        if (count > 1 && !strcmp(words[1], "die")) raise(SIGTERM);
        if (count > 1 && !strcmp(words[1], "other")) chosen = other;
        if (count > 2) { FILE *log = fopen(words[2], "a"); fputc('x', log); fclose(log); }
        long sum = 0;
        for (long i = 0; i < 100000; i++) sum += chosen(i);
        printf("%s %ld %c\\n", strrchr(words[0], '/'), sum, getchar());
        return count - 1;
      }
      """;

  /** Links {@code app}. */
  void build(String source, String... flags) throws IOException, InterruptedException {
    shell.write("app.c", source);
    shell.outputOf(
        Stream.concat(
                Stream.of(
                    "gcc",
                    "-O2",
                    "-Wl,--emit-relocs",
                    "-x",
                    source.contains("<cstdio>") ? "c++" : "c",
                    "app.c",
                    "-o",
                    "app"),
                Stream.of(flags))
            .toArray(String[]::new));
  }

  /** Through the launcher, since the program shares Afina's streams. */
  void record(String... arguments) throws IOException, InterruptedException {
    Finished recorded =
        shell.afina(
            Stream.concat(Stream.of("layout", "record", "--", "./app"), Stream.of(arguments))
                .toArray(String[]::new));
    assertThat(recorded.status()).as("%s", recorded).isZero();
  }

  /** A step of {@code afina layout} that must succeed. */
  Finished layout(String line) {
    Finished finished = shell.afinaInProcess(("layout " + line).split(" ", -1));
    assertThat(finished.status()).as("%s", finished).isZero();
    return finished;
  }

  /** The message of one that must be refused. */
  String refusal(String line) {
    Finished finished = shell.afinaInProcess(("layout " + line).split(" ", -1));
    assertThat(finished.status()).as("%s", finished).isEqualTo(2);
    return finished.err();
  }

  Finished sh(String line) throws IOException, InterruptedException {
    return shell.run(List.of("sh", "-c", line));
  }
}
