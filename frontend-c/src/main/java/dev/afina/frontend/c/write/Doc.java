package dev.afina.frontend.c.write;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A pretty-printer document: a line of code, with the places where it may be broken. */
sealed interface Doc {
  /** The text on one line. */
  String flat();

  /** Text that is never broken. */
  record Text(String flat) implements Doc {}

  /** Parts that follow one another without a gap. */
  record Concat(List<Doc> parts) implements Doc {
    @Override
    public String flat() {
      return parts.stream().map(Doc::flat).collect(Collectors.joining());
    }
  }

  /** Parts with a blank, or else a line break, between them. */
  record Fill(List<Doc> parts) implements Doc {
    @Override
    public String flat() {
      return parts.stream().map(Doc::flat).collect(Collectors.joining(" "));
    }
  }

  static Doc of(String text) {
    return new Text(text);
  }

  /** {@code parts}, each but the last followed by {@code separator}. */
  static Doc separated(List<Doc> parts, String separator) {
    List<Doc> links = new ArrayList<>();
    parts.forEach(
        part -> links.add(links.size() + 1 < parts.size() ? part.between("", separator) : part));
    return new Fill(links);
  }

  default Doc between(String before, String after) {
    return new Concat(List.of(of(before), this, of(after)));
  }
}
