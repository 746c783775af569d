package dev.afina.cli;

import dev.afina.source.NestSurvey;
import java.io.IOException;
import java.util.List;

/** One form of the output of {@code afina loops}. */
interface NestListing {
  /** Adds a nest, whose result is what the optimizer finds in it. */
  void add(NestSurvey.Entry<List<String>> nest) throws IOException;

  void finish() throws IOException;
}
