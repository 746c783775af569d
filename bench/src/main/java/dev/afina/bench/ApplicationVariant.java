package dev.afina.bench;

/** One way to build an application. The others are measured against the first. */
enum ApplicationVariant {
  ORIGINAL("gcc"),
  LLVM("clang or flang"),
  POLLY("Polly"),
  PGO("PGO with LTO"),
  AFINA("Afina");

  private final String title;

  ApplicationVariant(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }
}
