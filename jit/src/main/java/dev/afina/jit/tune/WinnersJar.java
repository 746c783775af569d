package dev.afina.jit.tune;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.bytecode.protocol.ShippedWinners;
import dev.afina.jit.profile.AgentJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/**
 * Packs the winners that the agent has left in {@code learnt} into a copy of its jar, which then
 * needs nothing else of Afina.
 */
record WinnersJar(AgentJar agent, Path learnt) {
  /** The names of the entries that have this {@code mark} of {@link ShippedWinners}. */
  List<String> marked(String mark) throws IOException {
    try (Stream<Path> files = Files.list(learnt)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(mark))
          .map(name -> name.substring(0, name.length() - mark.length()))
          .filter(name -> Files.exists(learnt.resolve(name)))
          .sorted()
          .toList();
    }
  }

  Path writeInto(Path folder, int threads) throws IOException {
    Path copy = folder.resolve(AgentJar.NAME);
    List<String> winners = marked(ShippedWinners.WON);
    try (JarFile own = new JarFile(agent.file().toFile())) {
      Manifest manifest = own.getManifest();
      // With a longer boot class path, the JVM would refuse an archive of the program's classes.
      manifest.getMainAttributes().remove(new Attributes.Name("Boot-Class-Path"));
      try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(copy), manifest)) {
        for (JarEntry entry : Collections.list(own.entries())) {
          if (!entry.getName().startsWith("META-INF/")) {
            put(entry.getName(), own.getInputStream(entry).readAllBytes(), out);
          }
        }
        for (String name : winners) {
          put(ShippedWinners.FOLDER + name, Files.readAllBytes(learnt.resolve(name)), out);
        }
        put(
            ShippedWinners.FOLDER + ShippedWinners.INDEX,
            (threads + "\n" + String.join("\n", winners)).getBytes(UTF_8),
            out);
      }
    }
    return copy;
  }

  private static void put(String name, byte[] bytes, JarOutputStream out) throws IOException {
    out.putNextEntry(new JarEntry(name));
    out.write(bytes);
  }
}
