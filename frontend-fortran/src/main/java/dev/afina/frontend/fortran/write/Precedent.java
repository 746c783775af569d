package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.scan.Provenance;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The spacing style and the used names of the unit around a loop, which all its refactorings share.
 *
 * @param taken the labels and names that new code cannot have
 */
record Precedent(Respacing respacing, Set<String> taken) {
  private static final Pattern LABEL = Pattern.compile("(?:[!Cc*]\\$)?\\s*(\\d{1,5})(?!\\d)");
  private static final int SAMPLE = 200;

  static Precedent of(Original original, Placement placement) {
    Set<String> taken = new HashSet<>(placement.takenNames());
    labels(original)
        .filter(label -> label != 0)
        .forEach(label -> taken.add(Integer.toString(label)));
    return new Precedent(new Respacing(sample(original)), taken);
  }

  private static Stream<String> sample(Original original) {
    Structure structure = original.structure();
    return IntStream.range(Math.max(0, original.root() - SAMPLE / 2), structure.size())
        .limit(SAMPLE)
        .filter(at -> structure.syntax(at) instanceof Action)
        .filter(at -> structure.statement(at).isCode())
        .filter(at -> structure.statement(at).provenance() == Provenance.WRITTEN)
        .mapToObj(original::text);
  }

  /** The labels in use, including those on lines that this build leaves out. */
  private static IntStream labels(Original original) {
    Structure structure = original.structure();
    int firstLine = structure.statement(0).firstLine();
    int lastLine = structure.statement(structure.size() - 1).lastLine();
    return IntStream.concat(
        IntStream.range(0, structure.size()).map(at -> structure.statement(at).label()),
        original.listing().lines().subList(firstLine, lastLine).stream()
            .map(LABEL::matcher)
            .filter(Matcher::lookingAt)
            .mapToInt(label -> Integer.parseInt(label.group(1))));
  }
}
