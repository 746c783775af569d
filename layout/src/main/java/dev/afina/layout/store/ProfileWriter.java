package dev.afina.layout.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.layout.network.Arc;
import dev.afina.layout.network.Network;
import dev.afina.layout.network.Node;
import dev.afina.layout.profile.Block;
import dev.afina.layout.profile.Edge;
import dev.afina.layout.profile.Shape;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;

/** Writes what {@link ProfileReader} reads. The history's format number versions this layout. */
final class ProfileWriter {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final DataOutputStream out =
      new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)));

  /** Each name is spelled out once, and is a number from then on. */
  private final Map<String, Integer> names = new HashMap<>();

  private ProfileWriter() throws IOException {}

  static byte[] write(Recording run) throws IOException {
    ProfileWriter writer = new ProfileWriter();
    writer.name(run.label());
    writer.out.writeDouble(run.seconds().orElse(Double.NaN));
    writer.shapes(run.profile().shapes());
    writer.counts(run.profile().counts());
    return writer.finish();
  }

  static byte[] write(MergedProfile merged) throws IOException {
    ProfileWriter writer = new ProfileWriter();
    writer.shapes(merged.sum().shapes());
    writer.counts(merged.sum().counts());
    writer.counts(merged.recent().counts());
    writer.network(merged.network());
    writer.out.writeDouble(merged.meanTime().weightedSeconds());
    writer.out.writeDouble(merged.meanTime().weights());
    writer.entries(merged.latest());
    return writer.finish();
  }

  private byte[] finish() throws IOException {
    out.close();
    return bytes.toByteArray();
  }

  private void shapes(Map<String, Shape> shapes) throws IOException {
    out.writeInt(shapes.size());
    for (Map.Entry<String, Shape> function : shapes.entrySet()) {
      name(function.getKey());
      out.writeLong(function.getValue().hash());
      out.writeInt(function.getValue().blockCount());
      out.writeInt(function.getValue().blocks().size());
      for (Map.Entry<Integer, Shape.Body> block : function.getValue().blocks().entrySet()) {
        out.writeInt(block.getKey());
        out.writeInt(block.getValue().instructions());
        out.writeLong(block.getValue().hash());
        out.writeInt(block.getValue().successors().size());
        for (int successor : block.getValue().successors()) {
          out.writeInt(successor);
        }
      }
    }
  }

  private void counts(Map<Edge, Double> counts) throws IOException {
    out.writeInt(counts.size());
    for (Map.Entry<Edge, Double> count : counts.entrySet()) {
      name(count.getKey().kind().name());
      block(count.getKey().from());
      block(count.getKey().to());
      out.writeInt(count.getKey().offset());
      out.writeInt(count.getKey().entry());
      out.writeDouble(count.getValue());
    }
  }

  private void network(Network network) throws IOException {
    out.writeInt(network.probabilities().size());
    for (Map.Entry<Arc, Double> arc : network.probabilities().entrySet()) {
      for (Node end : List.of(arc.getKey().parent(), arc.getKey().child())) {
        block(end.block());
        out.writeInt(end.after());
      }
      out.writeDouble(arc.getValue());
    }
  }

  private void entries(List<MergedProfile.Entry> entries) throws IOException {
    out.writeInt(entries.size());
    for (MergedProfile.Entry entry : entries) {
      out.writeLong(entry.number());
      name(entry.label());
      out.writeDouble(entry.seconds());
      out.writeDouble(entry.weight());
    }
  }

  private void block(Block block) throws IOException {
    name(block.function());
    out.writeInt(block.id());
  }

  private void name(String name) throws IOException {
    out.writeInt(names.getOrDefault(name, names.size()));
    if (names.putIfAbsent(name, names.size()) == null) {
      byte[] spelled = name.getBytes(UTF_8);
      out.writeInt(spelled.length);
      out.write(spelled);
    }
  }
}
