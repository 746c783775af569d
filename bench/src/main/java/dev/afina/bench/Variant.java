package dev.afina.bench;

import static dev.afina.bench.RunDirectory.concat;

import java.util.List;

/** One way to build and run a program. The others are measured against the first. */
enum Variant {
  GCC("gcc", "gcc"),
  GRAPHITE("Graphite", "Graphite"),
  POLLY("Polly", "Polly"),
  AFINA_ON_ONE("Afina, 1 thread", "Afina"),
  AFINA("Afina, 2 threads", "Afina");

  static final List<Variant> PEERS = List.of(GCC, GRAPHITE, POLLY);

  private final String title;
  private final String build;

  Variant(String title, String build) {
    this.title = title;
    this.build = build;
  }

  String title() {
    return title;
  }

  Invocation with(List<String> arguments) {
    return new Invocation(
        String.join("-", concat(List.of("run", name()), arguments)),
        concat(List.of(executable()), arguments),
        this == AFINA_ON_ONE ? 1 : RunDirectory.THREADS);
  }

  /** The command that runs this variant's build, in the program's own folder. */
  String executable() {
    return "./by-" + build;
  }
}
