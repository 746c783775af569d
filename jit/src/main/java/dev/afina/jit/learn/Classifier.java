package dev.afina.jit.learn;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.afina.jit.plan.Plan;
import java.util.List;

/** Maps a method's scaled features to a plan. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Neighbours.class, name = "neighbours"),
  @JsonSubTypes.Type(value = TribuoClassifier.class, name = "tribuo")
})
sealed interface Classifier permits Neighbours, TribuoClassifier {
  Plan classify(List<Double> place);
}
