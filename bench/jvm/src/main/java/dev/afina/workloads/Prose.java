package dev.afina.workloads;

import java.util.Random;
import java.util.StringJoiner;

/** Seeded text, in which a few words are common and most are rare. */
final class Prose {
  private static final int VOCABULARY = 20_000;

  private final Random random;
  private final String[] words = new String[VOCABULARY];

  Prose(Random random) {
    this.random = random;
    for (int index = 0; index < VOCABULARY; index++) {
      StringBuilder word = new StringBuilder();
      for (int syllable = random.nextInt(3); syllable < 4; syllable++) {
        word.append("bcdfglmnprstv".charAt(random.nextInt(13)));
        word.append("aeiou".charAt(random.nextInt(5)));
      }
      words[index] = word.toString();
    }
  }

  String word() {
    return words[(int) Math.pow(VOCABULARY, random.nextDouble()) - 1];
  }

  String words(int count) {
    StringJoiner text = new StringJoiner(" ");
    for (int index = 0; index < count; index++) {
      text.add(word());
    }
    return text.toString();
  }
}
