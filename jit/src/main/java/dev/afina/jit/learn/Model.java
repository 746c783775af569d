package dev.afina.jit.learn;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.afina.bytecode.Features;
import dev.afina.bytecode.MethodBody;
import dev.afina.bytecode.MethodId;
import dev.afina.bytecode.NanoPattern;
import dev.afina.exec.AtomicWrite;
import dev.afina.exec.BadInput;
import dev.afina.jit.plan.Plan;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/** A trained predictor of plans. Its file is gzipped JSON. */
public final class Model {
  private static final int FORMAT = 1;
  private static final int LEAST_INSTRUCTIONS = 12;
  private static final ObjectMapper JSON = new ObjectMapper();

  private record Contents(
      Learner learner, List<String> programs, Scaling scaling, Classifier classifier) {}

  private final Contents contents;

  Model(Learner learner, List<String> programs, Scaling scaling, Classifier classifier) {
    this(new Contents(learner, programs, scaling, classifier));
  }

  private Model(Contents contents) {
    this.contents = contents;
  }

  /** The one that comes with Afina. docs/jit-learning.md has the command that made it. */
  public static Model shipped() throws IOException {
    try (InputStream stream = Model.class.getResourceAsStream("default.model")) {
      return read(requireNonNull(stream), "the default model");
    }
  }

  public static Model read(Path file) throws IOException {
    try (InputStream stream = Files.newInputStream(file)) {
      return read(stream, file.toString());
    }
  }

  private static Model read(InputStream stream, String name) throws IOException {
    try {
      JsonNode stored = JSON.readTree(new GZIPInputStream(stream));
      int format = stored.path("format").asInt();
      if (format > FORMAT) {
        throw new BadInput(
            "newer-model", "a newer Afina wrote %s, in format %d".formatted(name, format));
      }
      return new Model(JSON.treeToValue(stored.required("model"), Contents.class));
    } catch (ZipException | EOFException | JacksonException | IllegalArgumentException damaged) {
      throw new BadInput(
          "not-a-model", name + " is damaged, or is no model from `afina jit learn`", damaged);
    }
  }

  public void write(Path file) throws IOException {
    ObjectNode stored = JSON.createObjectNode().put("format", FORMAT).putPOJO("model", contents);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    JSON.writeValue(new GZIPOutputStream(bytes), stored);
    AtomicWrite.write(file, bytes.toByteArray());
  }

  /** A plan for a getter or a setter would only lengthen the lists that the JVM searches. */
  public static boolean isWorthAPlan(MethodBody method) {
    return !method.id().name().equals("<clinit>")
        && (method.instructions() >= LEAST_INSTRUCTIONS || method.is(NanoPattern.LOOPING));
  }

  public Plan predict(Features method) {
    return contents.classifier().classify(contents.scaling().apply(method));
  }

  /** Many methods have the same features, and each kind is classified once. */
  public Map<MethodId, Plan> predict(Map<MethodId, Features> methods) {
    Map<Features, Plan> known = new HashMap<>();
    Map<MethodId, Plan> plans = new LinkedHashMap<>();
    methods.forEach(
        (method, features) -> plans.put(method, known.computeIfAbsent(features, this::predict)));
    return plans;
  }

  @Override
  public String toString() {
    return contents.learner() + ", trained on " + String.join(", ", contents.programs());
  }
}
