package dev.afina.bench;

/** One way to build a program. The others are measured against the first. */
enum Contender {
  GCC("gcc"),
  GRAPHITE("Graphite"),
  POLLY("Polly"),
  AFINA("Afina");

  private final String title;

  Contender(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }

  /** The command that runs this contender's build, in the program's own folder. */
  String executable() {
    return "./by-" + title;
  }
}
