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
record UnitConventions(Spacing spacing, Set<String> taken) {
  private static final Pattern LABEL = Pattern.compile("(?:[!Cc*]\\$)?\\s*(\\d{1,5})(?!\\d)");
  private static final int SAMPLE = 200;

  static UnitConventions of(SourceMap sourceMap, Placement placement) {
    Set<String> taken = new HashSet<>(placement.takenNames());
    labels(sourceMap)
        .filter(label -> label != 0)
        .forEach(label -> taken.add(Integer.toString(label)));
    return new UnitConventions(new Spacing(sample(sourceMap)), taken);
  }

  private static Stream<String> sample(SourceMap sourceMap) {
    Structure structure = sourceMap.structure();
    return IntStream.range(Math.max(0, sourceMap.root() - SAMPLE / 2), structure.size())
        .limit(SAMPLE)
        .filter(at -> structure.syntax(at) instanceof Action)
        .filter(at -> structure.statement(at).isCode())
        .filter(at -> structure.statement(at).provenance() == Provenance.WRITTEN)
        .mapToObj(sourceMap::text);
  }

  /** The labels in use, including those on lines that this build leaves out. */
  private static IntStream labels(SourceMap sourceMap) {
    Structure structure = sourceMap.structure();
    int firstLine = structure.statement(0).firstLine();
    int lastLine = structure.statement(structure.size() - 1).lastLine();
    return IntStream.concat(
        IntStream.range(0, structure.size()).map(at -> structure.statement(at).label()),
        sourceMap.sourceLines().lines().subList(firstLine, lastLine).stream()
            .map(LABEL::matcher)
            .filter(Matcher::lookingAt)
            .mapToInt(label -> Integer.parseInt(label.group(1))));
  }
}
