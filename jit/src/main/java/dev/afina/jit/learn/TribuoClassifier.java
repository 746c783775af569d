package dev.afina.jit.learn;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.afina.jit.plan.Plan;
import java.util.List;
import java.util.logging.LogManager;
import libsvm.svm;
import org.tribuo.Model;
import org.tribuo.classification.Label;
import org.tribuo.classification.LabelFactory;
import org.tribuo.impl.ArrayExample;
import org.tribuo.protos.core.ModelProto;

/** One of Tribuo's models, whose classes are the names of plans. */
final class TribuoClassifier implements Classifier {
  private final Model<Label> model;

  TribuoClassifier(Model<Label> model) {
    this.model = model;
  }

  @JsonCreator
  static TribuoClassifier restore(@JsonProperty("protobuf") byte[] stored)
      throws InvalidProtocolBufferException {
    silenceLibraries();
    return new TribuoClassifier(
        Model.deserialize(ModelProto.parseFrom(stored)).castModel(Label.class));
  }

  @JsonProperty("protobuf")
  byte[] stored() {
    return model.serialize().toByteArray();
  }

  static ArrayExample<Label> example(List<Double> place, Label label, double weight) {
    ArrayExample<Label> example = new ArrayExample<>(label, (float) weight, place.size());
    for (int index = 0; index < place.size(); index++) {
      // Tribuo sorts features by name, and these names are already in order.
      example.add("f" + (index < 10 ? "0" : "") + index, place.get(index));
    }
    return example;
  }

  @Override
  public Plan classify(List<Double> place) {
    return Plan.parse(
        model.predict(example(place, LabelFactory.UNKNOWN_LABEL, 1)).getOutput().getLabel());
  }

  /** Keeps Tribuo's log, protobuf's warnings and libsvm's dots off the user's terminal. */
  static void silenceLibraries() {
    LogManager.getLogManager().reset();
    svm.svm_set_print_string_function(_ -> {});
  }
}
