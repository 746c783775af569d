package dev.afina.bench;

/** A size for which a program was not tuned. */
enum Size {
  TINY("n = 8"),
  SMALL("n = 50"),
  LARGE("3 times the size");

  private final String title;

  Size(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }
}
