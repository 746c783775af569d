package dev.afina.layout.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.layout.network.Arc;
import dev.afina.layout.network.MeanTime;
import dev.afina.layout.network.Network;
import dev.afina.layout.network.Node;
import dev.afina.layout.profile.Block;
import dev.afina.layout.profile.Edge;
import dev.afina.layout.profile.Profile;
import dev.afina.layout.profile.Shape;
import dev.afina.layout.profile.Weights;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.zip.GZIPInputStream;

/** Reads what {@link ProfileWriter} wrote. */
final class ProfileReader {
  private final DataInputStream in;
  private final List<String> names = new ArrayList<>();

  /** A block is named by many edges, which then share one object. */
  private final Map<String, Map<Integer, Block>> blocks = new HashMap<>();

  ProfileReader(byte[] bytes) throws IOException {
    in =
        new DataInputStream(
            new BufferedInputStream(new GZIPInputStream(new ByteArrayInputStream(bytes))));
  }

  Recording recording() throws IOException {
    String label = name();
    OptionalDouble seconds = DoubleStream.of(in.readDouble()).filter(Double::isFinite).findFirst();
    return new Recording(label, seconds, new Profile(shapes(), counts()));
  }

  MergedProfile merged() throws IOException {
    Map<String, Shape> shapes = shapes();
    return new MergedProfile(
        new Profile(shapes, counts()),
        new Profile(shapes, counts()),
        network(),
        new MeanTime(in.readDouble(), in.readDouble()),
        entries());
  }

  private Map<String, Shape> shapes() throws IOException {
    Map<String, Shape> shapes = new LinkedHashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      shapes.put(name(), new Shape(in.readLong(), in.readInt(), bodies()));
    }
    return shapes;
  }

  private Map<Integer, Shape.Body> bodies() throws IOException {
    Map<Integer, Shape.Body> bodies = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      bodies.put(in.readInt(), new Shape.Body(in.readInt(), in.readLong(), successors()));
    }
    return bodies;
  }

  private List<Integer> successors() throws IOException {
    List<Integer> successors = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      successors.add(in.readInt());
    }
    return successors;
  }

  private Map<Edge, Double> counts() throws IOException {
    Weights.Builder<Edge> counts = new Weights.Builder<>();
    for (int left = in.readInt(); left > 0; left--) {
      counts.add(
          new Edge(Edge.Kind.valueOf(name()), block(), block(), in.readInt(), in.readInt()),
          in.readDouble());
    }
    return counts.build();
  }

  private Network network() throws IOException {
    Weights.Builder<Arc> probabilities = new Weights.Builder<>();
    for (int left = in.readInt(); left > 0; left--) {
      probabilities.add(
          new Arc(new Node(block(), in.readInt()), new Node(block(), in.readInt())),
          in.readDouble());
    }
    return new Network(probabilities.build());
  }

  private List<MergedProfile.Entry> entries() throws IOException {
    List<MergedProfile.Entry> entries = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      entries.add(new MergedProfile.Entry(in.readLong(), name(), in.readDouble(), in.readDouble()));
    }
    return entries;
  }

  private Block block() throws IOException {
    String function = name();
    return blocks
        .computeIfAbsent(function, _ -> new HashMap<>())
        .computeIfAbsent(in.readInt(), id -> new Block(function, id));
  }

  private String name() throws IOException {
    int number = in.readInt();
    if (number == names.size()) {
      names.add(new String(in.readNBytes(in.readInt()), UTF_8));
    }
    return names.get(number);
  }
}
