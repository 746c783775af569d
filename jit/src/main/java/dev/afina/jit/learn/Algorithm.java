package dev.afina.jit.learn;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.afina.exec.Labels;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways to learn, each with its parameters and their defaults. */
public enum Algorithm {
  TREE("depth=4 leaf=20"),
  KNN("k=25"),
  RADIUS("radius=1.5"),
  FOREST("trees=20 depth=4 leaf=20 fraction=0.4"),
  SVM("cost=1 gamma=0.5"),
  LOGISTIC("epochs=20 rate=0.1");

  private final String defaults;

  Algorithm(String defaults) {
    this.defaults = defaults;
  }

  Map<String, Double> defaults() {
    return Stream.of(defaults.split(" ", -1))
        .map(setting -> setting.split("=", -1))
        .collect(Collectors.toMap(pair -> pair[0], pair -> Double.valueOf(pair[1])));
  }

  @JsonValue
  @Override
  public String toString() {
    return Labels.of(this);
  }
}
