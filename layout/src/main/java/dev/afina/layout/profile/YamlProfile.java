package dev.afina.layout.profile;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.afina.exec.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.yaml.snakeyaml.LoaderOptions;

/** A profile in BOLT's YAML format, field for field. */
public record YamlProfile(@JsonSetter(nulls = Nulls.FAIL) Header header, List<Function> functions) {
  /** BOLT takes integers, and a rare edge must not round to nothing beside a common one. */
  private static final double LEAST_TOTAL = 1e9;

  private static final JsonSetter.Value EMPTY_IF_ABSENT =
      JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY);
  private static final YAMLMapper YAML = mapper();

  /** Says where the profile comes from. */
  public record Header(
      @JsonProperty("profile-version") int version,
      @JsonProperty("binary-name") String binary,
      @JsonProperty("binary-build-id") String buildId,
      @JsonProperty("profile-flags") List<String> flags,
      @JsonProperty("dfs-order") boolean depthFirst,
      @JsonProperty("hash-func") String hashFunction) {}

  record Function(
      String name, int fid, String hash, long exec, int nblocks, List<BasicBlock> blocks) {}

  record BasicBlock(
      int bid, int insns, String hash, long exec, List<Call> calls, List<Successor> succ) {}

  /** A {@code fid} that no function has stands for code without a profile. */
  record Call(String off, int fid, int disc, long cnt) {}

  record Successor(int bid, long cnt) {}

  private static YAMLMapper mapper() {
    LoaderOptions unlimited = new LoaderOptions();
    unlimited.setCodePointLimit(Integer.MAX_VALUE);
    return YAMLMapper.builder(YAMLFactory.builder().loaderOptions(unlimited).build())
        .disable(YAMLGenerator.Feature.SPLIT_LINES)
        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        // BOLT leaves out what is empty or 0.
        .withConfigOverride(List.class, it -> it.setSetterInfo(EMPTY_IF_ABSENT))
        .withConfigOverride(String.class, it -> it.setSetterInfo(EMPTY_IF_ABSENT))
        .build();
  }

  public static YamlProfile read(Path file) throws IOException {
    try {
      return YAML.readValue(file.toFile(), YamlProfile.class);
    } catch (JacksonException damaged) {
      throw new BadInput(
          "damaged-yaml",
          file
              + " is damaged ("
              + damaged.getOriginalMessage().lines().findFirst().orElse("")
              + "); record it again",
          damaged);
    }
  }

  public void write(Path file) throws IOException {
    YAML.writeValue(file.toFile(), this);
  }

  public Profile toProfile() {
    Map<Integer, Block> entries = new HashMap<>();
    functions.forEach(function -> entries.put(function.fid, new Block(function.name, 0)));
    Map<String, Shape> shapes = new LinkedHashMap<>();
    Map<Edge, Double> counts = new LinkedHashMap<>();
    for (Function function : functions) {
      Map<Integer, Shape.Body> bodies = new HashMap<>();
      Map<Integer, Long> incoming = new HashMap<>();
      function.blocks.forEach(
          entry -> entry.succ.forEach(it -> incoming.merge(it.bid, it.cnt, Long::sum)));
      for (BasicBlock entry : function.blocks) {
        Block block = new Block(function.name, entry.bid);
        bodies.put(
            entry.bid,
            new Shape.Body(
                entry.insns, hex(entry.hash), entry.succ.stream().map(Successor::bid).toList()));
        // After inferring counts, BOLT gives every block its whole frequency.
        long arrivals =
            entry.bid == 0 ? entry.exec : entry.exec - incoming.getOrDefault(entry.bid, 0L);
        counts.put(Edge.arrival(block), (double) arrivals);
        entry.succ.forEach(
            it -> counts.merge(Edge.branch(block, it.bid), (double) it.cnt, Double::sum));
        for (Call call : entry.calls) {
          Block callee = entries.getOrDefault(call.fid, Block.OUTSIDE);
          counts.merge(
              new Edge(Edge.Kind.CALL, block, callee, (int) hex(call.off), call.disc),
              (double) call.cnt,
              Double::sum);
        }
      }
      shapes.put(function.name, new Shape(hex(function.hash), function.nblocks, bodies));
    }
    counts.values().removeIf(count -> count <= 0);
    return new Profile(shapes, counts);
  }

  public static YamlProfile of(Profile profile) {
    double scale = Math.max(1, LEAST_TOTAL / profile.total());
    ToLongFunction<Edge> count =
        edge -> (long) Math.ceil(scale * profile.counts().getOrDefault(edge, 0.0));
    Map<String, Integer> fids = new HashMap<>();
    profile.shapes().keySet().forEach(name -> fids.put(name, fids.size() + 1));
    Map<Block, List<Call>> calls = new HashMap<>();
    for (Edge edge : profile.counts().keySet()) {
      if (edge.kind() == Edge.Kind.CALL) {
        Call call =
            new Call(
                hex(edge.offset()),
                fids.getOrDefault(edge.to().function(), 0),
                edge.entry(),
                count.applyAsLong(edge));
        calls.computeIfAbsent(edge.from(), _ -> new ArrayList<>()).add(call);
      }
    }
    List<Function> functions = new ArrayList<>();
    profile
        .shapes()
        .forEach((name, shape) -> {
          List<BasicBlock> blocks = new ArrayList<>();
          shape
              .blocks()
              .forEach((id, body) -> {
                Block block = new Block(name, id);
                List<Successor> successors =
                    body.successors().stream()
                        .map(it -> new Successor(it, count.applyAsLong(Edge.branch(block, it))))
                        .toList();
                blocks.add(
                    new BasicBlock(
                        id,
                        body.instructions(),
                        hex(body.hash()),
                        count.applyAsLong(Edge.arrival(block)),
                        calls.getOrDefault(block, List.of()),
                        successors));
              });
          long entered = count.applyAsLong(Edge.arrival(new Block(name, 0)));
          functions.add(
              new Function(
                  name,
                  functions.size() + 1,
                  hex(shape.hash()),
                  entered,
                  shape.blockCount(),
                  blocks));
        });
    return new YamlProfile(new Header(1, "history", "", List.of("lbr"), false, "xxh3"), functions);
  }

  private static long hex(String text) {
    return text.isEmpty() ? 0 : Long.parseUnsignedLong(text.replaceFirst("^0x", ""), 16);
  }

  private static String hex(long value) {
    return "0x" + Long.toHexString(value);
  }
}
