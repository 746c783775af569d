package dev.afina.cli;

import dev.afina.bytecode.Features;
import dev.afina.jit.learn.Algorithm;
import dev.afina.jit.learn.Learner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options that set up a learner. */
final class LearnerOptions {
  @Option(
      names = "--learner",
      paramLabel = "NAME",
      description = "One of ${COMPLETION-CANDIDATES} (default: forest).")
  private Algorithm algorithm = Algorithm.FOREST;

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      split = ",",
      description =
          "Its parameters: depth and leaf (tree), those and trees and fraction (forest), k (knn),"
              + " radius (radius), cost and gamma (svm), epochs and rate (logistic).")
  private Map<String, Double> parameters = new HashMap<>();

  @Option(
      names = "--features",
      paramLabel = "NAME",
      split = ",",
      description = "The columns of `afina jit features` that it may use (default: all).")
  private List<String> features = new ArrayList<>();

  Learner learner() {
    return new Learner(algorithm, parameters, features.isEmpty() ? Features.NAMES : features);
  }
}
