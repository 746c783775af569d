package dev.afina.loops.recipe;

import dev.afina.build.Source;
import dev.afina.exec.BadInput;
import dev.afina.exec.Digest;
import dev.afina.exec.Labels;
import dev.afina.exec.recipe.Recipe;
import dev.afina.frontend.Site;
import dev.afina.ir.Nest;
import dev.afina.ir.Variable;
import dev.afina.ir.Version;
import dev.afina.polyhedral.Plan;
import dev.afina.polyhedral.codegen.Floor;
import dev.afina.transform.Uses;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a {@link Recipe.Step} says is to be done, beside its {@link Address}. */
public record StepPlan(Recipe.Step step) {
  /** The fields of {@link Plan#encode}, each with the value that a step leaves out. */
  private static final String USUAL =
      "basis=SOURCE fission=NONE tiles=0,0,0 inner=0 jam=1,1 threads=false lanes=0 with=";

  private static final int SHAPE_DIGITS = 4;

  /**
   * A winning version of a nest.
   *
   * @param root the recipe's folder
   * @param inlined the user's paths of the site's callee files
   */
  public record Winning(
      Path root,
      Source source,
      Address address,
      Site.Read site,
      List<Path> inlined,
      Plan plan,
      Version version,
      double speedup,
      boolean unfused) {}

  public static Recipe.Step stepFor(Winning won) {
    Map<String, String> fields = won.address().fields();
    Map<String, String> usual = fieldsOf(USUAL);
    fieldsOf(won.plan().encode())
        .forEach((name, value) -> {
          if (!value.equals(usual.get(name))) {
            fields.put(name, value.toLowerCase(Locale.ROOT).replace('_', '-'));
          }
        });
    if (won.plan().floor() != Floor.BREAK_EVEN) {
      fields.put("floor", Labels.of(won.plan().floor()));
    }
    if (won.version().reassociated()) {
      fields.put("reassociate", "true");
    }
    if (won.unfused()) {
      fields.put("fma", "off");
    }
    putFiles(fields, "inlines", won.inlined().stream().sorted().toList(), won.root());
    putFiles(fields, "in", won.source().includers(), won.root());
    fields.put("shape", shapeOf(won.version(), won.site().nest()));
    fields.put("gain", String.format(Locale.ROOT, "%.2f", won.speedup()));
    return new Recipe.Step(
        won.root().relativize(won.source().path()).toString(),
        won.address().procedure(),
        fields,
        String.join("; ", won.version().changes()));
  }

  private static void putFiles(
      Map<String, String> fields, String name, List<Path> files, Path root) {
    if (!files.isEmpty()) {
      fields.put(
          name,
          files.stream()
              .map(file -> root.relativize(file).toString())
              .collect(Collectors.joining(",")));
    }
  }

  private static Map<String, String> fieldsOf(String encoded) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (String word : encoded.split(" ", -1)) {
      fields.put(word.substring(0, word.indexOf('=')), word.substring(word.indexOf('=') + 1));
    }
    return fields;
  }

  /** A plan does what is legal, which after an edit may be less. This tells, whatever the names. */
  private static String shapeOf(Version version, Nest nest) {
    Set<String> names =
        Stream.concat(Uses.variables(nest.nodes()).stream(), Uses.counters(nest.nodes()).stream())
            .map(Variable::name)
            .collect(Collectors.toSet());
    String shape =
        Pattern.compile("\\w+")
            .matcher(String.join(";", version.changes()))
            .replaceAll(word ->
                names.contains(word.group()) || word.group().length() == 1 ? "_" : word.group());
    return Digest.of(List.of(shape)).hex().substring(0, SHAPE_DIGITS);
  }

  /** Whether {@code version} of {@code nest} is the change that was measured. */
  boolean isDoneBy(Version version, Nest nest) {
    return step.field("shape").map(shapeOf(version, nest)::equals).orElse(true);
  }

  /** The one of a file's {@code steps} that is for the nest at {@code address}, if any. */
  public static Optional<StepPlan> forNest(List<Recipe.Step> steps, Address address) {
    return steps.stream()
        .filter(step -> Address.of(step).isLike(address))
        .min(
            Comparator.comparingInt(
                step -> Math.abs(Address.of(step).ordinal() - address.ordinal())))
        .map(StepPlan::new);
  }

  public Plan plan() {
    List<String> words = new ArrayList<>();
    fieldsOf(USUAL)
        .forEach((name, usual) -> {
          String value = step.field(name).orElse(usual);
          words.add(
              name
                  + "="
                  + (name.equals("threads")
                      ? value
                      : value.toUpperCase(Locale.ROOT).replace('-', '_')));
        });
    return Plan.parse(String.join(" ", words))
        .orElseThrow(() -> damaged(step, "its plan is none that this Afina knows"))
        .with(
            step.field("floor")
                .map(label -> Labels.parse(Floor.class, label, "floor"))
                .orElse(Floor.BREAK_EVEN));
  }

  /** The speed-up of the nest alone that was measured. */
  public double gain() {
    return step.field("gain")
        .filter(value -> value.matches("\\d{1,9}(\\.\\d+)?"))
        .map(Double::parseDouble)
        .orElse(1.0);
  }

  public boolean reassociates() {
    return step.field("reassociate").equals(Optional.of("true"));
  }

  boolean isUnfused() {
    return step.field("fma").equals(Optional.of("off"));
  }

  /** The other compiled files whose procedures it rests on. */
  List<String> inlined() {
    return step.list("inlines");
  }

  /** For a C++ header, the compiled files that include it. It is read in the first. */
  List<String> includers() {
    return step.list("in");
  }

  static BadInput damaged(Recipe.Step step, String why) {
    return new BadInput(
        "bad-recipe",
        "the recipe's step for %s in %s cannot be read: %s"
            .formatted(step.procedure(), step.file(), why));
  }
}
