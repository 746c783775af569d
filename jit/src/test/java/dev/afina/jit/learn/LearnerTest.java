package dev.afina.jit.learn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.bytecode.Features;
import dev.afina.jit.Methods;
import dev.afina.jit.plan.Option;
import dev.afina.jit.plan.Plan;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class LearnerTest {
  private static final Plan LOOPS = Plan.of(Option.EARLY);
  private static final Plan OTHERS = Plan.of(Option.NO_C2, Option.EARLY, Option.NO_CALLEES);
  private static final List<Example> EXAMPLES = Methods.examples(LOOPS, OTHERS);

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void eachLearnerFindsTheRuleAndKeepsItInItsFile(Algorithm algorithm) throws IOException {
    Map<String, Double> parameters =
        algorithm == Algorithm.RADIUS ? Map.of("radius", 0.5) : Map.of();
    Model learned =
        new Learner(algorithm, parameters, List.of("bytecodes", "Looping")).learn(EXAMPLES);
    learned.write(folder.resolve("model"));

    for (Model model : List.of(learned, Model.read(folder.resolve("model")))) {
      assertThat(model.predict(Methods.features(77, true))).isEqualTo(LOOPS);
      assertThat(model.predict(Methods.features(78, false))).isEqualTo(OTHERS);
    }
  }

  @Test
  void aFeatureThatIsNotChosenIsNotSeen() {
    Model model = new Learner(Algorithm.TREE, Map.of(), List.of("bytecodes")).learn(EXAMPLES);

    assertThat(model.predict(Methods.features(77, true)))
        .isEqualTo(model.predict(Methods.features(77, false)));
  }

  @Test
  void aMethodFarFromAllOthersKeepsTheDefaultPlan() {
    Model model =
        new Learner(Algorithm.RADIUS, Map.of("radius", 0.1), Features.NAMES).learn(EXAMPLES);

    assertThat(model.predict(Methods.features(1, true))).isEqualTo(Plan.DEFAULT);
  }

  @ParameterizedTest
  @EnumSource
  void aFewHotMethodsOutweighManyColdOnes(Algorithm algorithm) {
    Features same = Methods.features(50, true);
    List<Example> examples =
        IntStream.range(0, 200)
            .mapToObj(it ->
                new Example(
                    "app",
                    Methods.id(it),
                    same,
                    it < 20 ? LOOPS : OTHERS,
                    it < 20 ? 0.04 : 0.001,
                    0.6))
            .toList();

    Map<String, Double> parameters = algorithm == Algorithm.KNN ? Map.of("k", 200.0) : Map.of();
    assertThat(new Learner(algorithm, parameters, Features.NAMES).learn(examples).predict(same))
        .isEqualTo(LOOPS);
  }

  @ParameterizedTest
  @EnumSource
  void rowsThatAllAgreeTeachTheirOnePlan(Algorithm algorithm) {
    Model model = Learner.of(algorithm).learn(Methods.examples(Plan.DEFAULT, Plan.DEFAULT));

    assertThat(model.predict(Methods.features(50, true))).isEqualTo(Plan.DEFAULT);
  }

  @Test
  void unknownParametersAndFeaturesAreNamed() {
    assertThatThrownBy(() -> new Learner(Algorithm.KNN, Map.of("depth", 3.0), Features.NAMES))
        .hasMessage("knn has no parameter `depth`; it has k");
    assertThatThrownBy(() -> new Learner(Algorithm.KNN, Map.of(), List.of("size")))
        .hasMessageStartingWith("`size` is no feature");
  }

  @Test
  void aFileThatIsCutShortOrFromANewerAfinaIsRefused() throws IOException {
    Path file = folder.resolve("model");
    Learner.of(Algorithm.TREE).learn(EXAMPLES).write(file);
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 200));
    assertThatThrownBy(() -> Model.read(file)).hasMessageContaining("is damaged");

    try (OutputStream stream = new GZIPOutputStream(Files.newOutputStream(file))) {
      stream.write("{\"format\": 2}".getBytes(UTF_8));
    }
    assertThatThrownBy(() -> Model.read(file)).hasMessageContaining("a newer Afina");
  }

  @Test
  void theShippedModelOpens() throws IOException {
    assertThat(Model.shipped().toString()).contains("trained on ecj, h2");
  }
}
