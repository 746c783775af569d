package dev.afina.cli.listing;

import dev.afina.loops.survey.FileReport;

/** One form of the output of {@code afina loops}. */
public interface NestListing {
  void add(FileReport file);

  void finish();
}
