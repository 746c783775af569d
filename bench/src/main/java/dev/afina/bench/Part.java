package dev.afina.bench;

/** What the benchmark can measure of a tuned program. Each part has a table. */
enum Part {
  TIMES,
  BLAS,
  SIZES,
  TUNING;

  Table table() {
    return switch (this) {
      case TIMES -> new TimeTable();
      case BLAS -> new ProductTable();
      case SIZES -> new SizeTable();
      case TUNING -> new TuningTable();
    };
  }
}
