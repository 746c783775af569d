package dev.afina.frontend.fortran.write;

import static dev.afina.frontend.fortran.write.Style.FIXED_MARGIN;

import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The author's indentation, and how it changes when a statement moves to another depth. */
final class Margins {

  /** A move from one indentation to another. */
  record Shift(String from, String to) {
    static final Shift NONE = new Shift("", "");

    String applyTo(String margin) {
      return margin.startsWith(from) ? to + margin.substring(from.length()) : margin;
    }

    boolean isNone() {
      return from.equals(to);
    }
  }

  private final SourceMap sourceMap;
  private final Style style;
  private final Map<Integer, String> byDepth = new HashMap<>();

  Margins(SourceMap sourceMap, Style style) {
    this.sourceMap = sourceMap;
    this.style = style;
    sourceMap
        .extent()
        .positions()
        .filter(at -> sourceMap.structure().statement(at).isCode())
        .filter(at -> !sourceMap.structure().isImplied(at) && !sourceMap.structure().isInert(at))
        .filter(at -> !endsSeveralLoops(at))
        .forEach(at -> written(at).ifPresent(own -> byDepth.putIfAbsent(sourceMap.depth(at), own)));
    byDepth.putIfAbsent(0, style.margin());
  }

  /** The indentation of a new statement inside {@code depth} constructs. */
  String at(int depth) {
    String known = byDepth.get(Math.max(0, depth));
    return known != null ? known : at(depth - 1) + step();
  }

  /** One level of indentation. Tabs stay tabs, and unindented code stays unindented. */
  private String step() {
    String outer = at(0);
    String inner = byDepth.getOrDefault(1, outer + style.indent());
    return inner.startsWith(outer) ? inner.substring(outer.length()) : style.indent();
  }

  /** The shift that moves the statement at {@code position} to {@code depth}. */
  Shift shift(int position, int depth) {
    boolean stays = sourceMap.depth(position) == depth && !endsSeveralLoops(position);
    return stays ? Shift.NONE : new Shift(of(position), at(depth));
  }

  private boolean endsSeveralLoops(int position) {
    Structure structure = sourceMap.structure();
    return structure.syntax(position) instanceof Action.Continue
        && structure.isImplied(position + 1)
        && structure.isImplied(position + 2);
  }

  /** The indentation of the statement at {@code position}, with blanks for its label. */
  String of(int position) {
    return written(position).orElseGet(() -> at(sourceMap.depth(position)));
  }

  /** The indentation as written; empty for a statement that does not start its line. */
  Optional<String> written(int position) {
    if (!sourceMap.structure().statement(position).isCode()) {
      return Optional.empty();
    }
    return Optional.of(sourceMap.layout(position).rows().getFirst().lead())
        .filter(lead -> lead.matches("[\\s\\d]*"))
        .map(lead -> style.fixedForm() ? lead.replaceFirst("^[ \\d]{0,5}\t", "\t") : lead)
        .map(lead -> lead.replaceAll("\\d", " "));
  }

  /** {@code margin} with {@code label} in it, aligned like the label of {@code model}. */
  String labelled(String label, String margin, String model) {
    if (label.isEmpty()) {
      return margin;
    }
    String blanks = model.replaceFirst("(?s)^( *)\\d.*|.*", "$1");
    if (margin.startsWith("\t")) {
      return (blanks.length() + label.length() < FIXED_MARGIN ? blanks : "") + label + margin;
    }
    int end = blanks.length() + model.strip().length();
    int before = blanks.isEmpty() ? 0 : Math.max(0, end - label.length());
    int field = style.fixedForm() ? FIXED_MARGIN - 1 : Integer.MAX_VALUE;
    String start = " ".repeat(Math.min(before, field - label.length())) + label;
    return start + (start.length() < margin.length() ? margin.substring(start.length()) : " ");
  }
}
