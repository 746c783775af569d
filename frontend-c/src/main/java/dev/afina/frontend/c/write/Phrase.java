package dev.afina.frontend.c.write;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A pretty-printer document: a line of code, with the places where it may be broken. */
sealed interface Phrase {
  /** The text on one line. */
  String flat();

  /** Text that is never broken. */
  record Word(String flat) implements Phrase {}

  /** Parts that follow one another without a gap. */
  record Run(List<Phrase> parts) implements Phrase {
    @Override
    public String flat() {
      return parts.stream().map(Phrase::flat).collect(Collectors.joining());
    }
  }

  /** Parts with a blank, or else a line break, between them. */
  record Chain(List<Phrase> parts) implements Phrase {
    @Override
    public String flat() {
      return parts.stream().map(Phrase::flat).collect(Collectors.joining(" "));
    }
  }

  static Phrase of(String text) {
    return new Word(text);
  }

  /** {@code parts}, each but the last followed by {@code separator}. */
  static Phrase separated(List<Phrase> parts, String separator) {
    List<Phrase> links = new ArrayList<>();
    parts.forEach(
        part -> links.add(links.size() + 1 < parts.size() ? part.between("", separator) : part));
    return new Chain(links);
  }

  default Phrase between(String before, String after) {
    return new Run(List.of(of(before), this, of(after)));
  }
}
