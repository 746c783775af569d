package dev.afina.build;

import java.nio.file.Path;
import java.util.Map;

/**
 * A version of the program to build.
 *
 * @param texts the new contents of the files that change, by {@link Source#path()}
 */
public record Variant(Flavour flavour, Map<Path, String> texts) {
  static final Variant ORIGINAL = new Variant(Flavour.PLAIN, Map.of());

  public Variant {
    texts = Map.copyOf(texts);
  }

  String textOf(Source source) {
    return texts.getOrDefault(source.path(), source.file().stored());
  }
}
