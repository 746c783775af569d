package dev.afina.jit.learn;

import dev.afina.jit.plan.Plan;
import java.util.List;
import java.util.Map;
import org.tribuo.MutableDataset;
import org.tribuo.Trainer;
import org.tribuo.classification.Label;
import org.tribuo.classification.LabelFactory;
import org.tribuo.classification.dtree.CARTClassificationTrainer;
import org.tribuo.classification.dtree.impurity.GiniIndex;
import org.tribuo.classification.ensemble.FullyWeightedVotingCombiner;
import org.tribuo.classification.libsvm.LibSVMClassificationTrainer;
import org.tribuo.classification.libsvm.SVMClassificationType;
import org.tribuo.classification.sgd.linear.LinearSGDTrainer;
import org.tribuo.classification.sgd.objectives.LogMulticlass;
import org.tribuo.common.libsvm.KernelType;
import org.tribuo.common.libsvm.SVMParameters;
import org.tribuo.common.tree.RandomForestTrainer;
import org.tribuo.math.optimisers.AdaGrad;
import org.tribuo.provenance.SimpleDataSourceProvenance;

/** Sets up Tribuo's trainer for the algorithm of {@code learner}, and feeds it the votes. */
record TribuoTrainer(Learner learner) {
  private static final long SEED = 2017;

  /** libsvm takes no weights, so examples are repeated by weight, to about this many in all. */
  private static final int SVM_EXAMPLES = 3000;

  TribuoClassifier train(List<Point> points) {
    TribuoClassifier.silenceLibraries();
    LabelFactory labels = new LabelFactory();
    MutableDataset<Label> data =
        new MutableDataset<>(new SimpleDataSourceProvenance("afina jit train", labels), labels);
    double owed = 0;
    for (Point point : points) {
      for (Map.Entry<Plan, Double> vote : point.votes().entrySet()) {
        Label label = new Label(vote.getKey().toString());
        if (learner.algorithm() == Algorithm.SVM) {
          for (owed += vote.getValue() * SVM_EXAMPLES / points.size(); owed > 0; owed--) {
            data.add(TribuoClassifier.example(point.place(), label, 1));
          }
        } else {
          data.add(TribuoClassifier.example(point.place(), label, vote.getValue()));
        }
      }
    }
    return new TribuoClassifier(trainer().train(data));
  }

  private Trainer<Label> trainer() {
    return switch (learner.algorithm()) {
      case TREE -> tree(1);
      case FOREST ->
          new RandomForestTrainer<>(
              tree(learner.real("fraction")),
              new FullyWeightedVotingCombiner(),
              learner.whole("trees"),
              SEED);
      case SVM -> {
        SVMParameters<Label> parameters =
            new SVMParameters<>(
                new SVMClassificationType(SVMClassificationType.SVMMode.C_SVC), KernelType.RBF);
        parameters.setCost(learner.real("cost"));
        parameters.setGamma(learner.real("gamma"));
        yield new LibSVMClassificationTrainer(parameters, SEED);
      }
      case LOGISTIC ->
          new LinearSGDTrainer(
              new LogMulticlass(),
              new AdaGrad(learner.real("rate")),
              learner.whole("epochs"),
              SEED);
      case KNN, RADIUS -> throw new AssertionError("neighbours need no training");
    };
  }

  /** Each split looks at a {@code fraction} of the features, and at least at one. */
  private CARTClassificationTrainer tree(double fraction) {
    return new CARTClassificationTrainer(
        learner.whole("depth"),
        (float) learner.real("leaf"),
        0,
        (float) Math.max(fraction, 1.0 / learner.features().size()),
        new GiniIndex(),
        SEED);
  }
}
