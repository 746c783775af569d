package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.flow.Jump;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.write.Margins.Shift;
import dev.afina.ir.MissedReason;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes copies of statements, each with the label and the jump targets that fit that copy. */
record StatementWriter(
    SourceMap sourceMap, Labels labels, Margins margins, SourceCopier copier, LineWriter lines) {

  /** Writes {@code text} like the statement at {@code model}, or as a new one if there is none. */
  void write(Optional<Integer> model, String text, Nesting nesting) {
    write(model, model.map(this::unusedLabel).orElse(""), text, nesting);
  }

  void write(Optional<Integer> model, String label, String text, Nesting nesting) {
    String margin = margins.at(nesting.depth());
    model.ifPresentOrElse(
        at -> copier.statement(at, label, text, margins.shift(at, nesting.depth())),
        () -> lines.statement(margins.labelled(label, margin, ""), margin, text));
  }

  /** Writes {@code text} as a new statement, with its label placed like that at {@code model}. */
  void terminate(int model, String label, String text, Nesting nesting) {
    String margin = margins.at(nesting.depth());
    String lead =
        margins.written(model).isPresent() ? sourceMap.layout(model).rows().getFirst().lead() : "";
    lines.statement(margins.labelled(label, margin, lead), margin, text);
  }

  /** The author's statement at {@code position}, with its labels renamed for {@code nesting}. */
  String renamed(int position, Nesting nesting) {
    return renamed(position, sourceMap.text(position), nesting);
  }

  String renamed(int position, String text, Nesting nesting) {
    return labels.renamed(text, structure().unguarded(position), nesting.renaming());
  }

  /** The statement's label for its first copy, if nothing refers to it. */
  private String unusedLabel(int position) {
    return structure().isJumpedTo(position) || structure().isTerminal(position)
        ? ""
        : labels.once(labels.of(position));
  }

  /** Writes the statement or construct at {@code head} as it was. */
  void copy(int head, Nesting nesting) {
    StepRange range = new StepRange(head, structure().end(head));
    copy(range, sourceMap::text, nesting);
  }

  /** Writes the steps of {@code range}, with {@code texts} for their statements. */
  void copy(StepRange range, Function<Integer, String> texts, Nesting nesting) {
    requireLoops(range, nesting);
    Map<String, String> own = new HashMap<>();
    for (int at = range.first(); at <= range.last(); at++) {
      Stream.concat(Stream.of(labels.nameOf(at)), referencedBy(at, range))
          .filter(label -> !label.isEmpty())
          .forEach(label -> own.computeIfAbsent(label, labels::claim));
    }
    Nesting inside = nesting.withLabels(own);
    int model =
        range
            .positions()
            .filter(at -> structure().statement(at).isCode())
            .findFirst()
            .orElse(range.first());
    Shift shift = margins.shift(model, nesting.depth());
    for (int at = range.first(); at <= range.last(); at++) {
      if (!structure().statement(at).isCode()) {
        copier.directive(at, shift);
      } else if (!structure().isImplied(at) && !structure().isInert(at)) {
        String renumbered = own.get(labels.of(at));
        String label = renumbered != null ? renumbered : unusedLabel(at);
        copier.statement(at, label, renamed(at, texts.apply(at), inside), shift);
      }
    }
  }

  /** The labels within {@code range} that the step at {@code position} needs. */
  private Stream<String> referencedBy(int position, StepRange range) {
    Stream<Integer> terminal =
        structure().syntax(position) instanceof Action.Do loop && loop.terminal() != 0
            ? Stream.of(structure().end(position))
            : Stream.empty();
    return Stream.concat(terminal, structure().jumpTargets(position).stream())
        .filter(target -> range.holds(target) && target != sourceMap.root())
        .filter(target -> !structure().isInert(target))
        .map(labels::of);
  }

  /** Refuses unless each jump out of {@code range} still has its loops around it. */
  void requireLoops(StepRange range, Nesting nesting) {
    for (int at = range.first(); at <= range.last(); at++) {
      if (!findsLoops(at, range, nesting)) {
        throw MissedReason.JUMP_LOSES_LOOP.at(
            sourceMap.sourceLines().origin(structure().statement(at)));
      }
    }
  }

  /** Whether the jump at {@code position} still leaves exactly the loops that it used to. */
  boolean findsLoops(int position, StepRange range, Nesting nesting) {
    for (Jump jump : Jump.from(position, structure())) {
      int target = jump.target();
      if (range.holds(target) || !sourceMap.extent().holds(target) || target == sourceMap.root()) {
        continue;
      }
      int head = structure().nearestLoop(target).orElseThrow();
      List<Integer> passed =
          structure()
              .around(range.first())
              .filter(at -> at >= head && structure().syntax(at) instanceof Action.Do)
              .sorted()
              .boxed()
              .toList();
      List<Integer> loops = nesting.loops();
      if (!loops.subList(Math.max(0, loops.size() - passed.size()), loops.size()).equals(passed)) {
        return false;
      }
    }
    return true;
  }

  private Structure structure() {
    return sourceMap.structure();
  }

  /**
   * The constructs around the place at which a node is written.
   *
   * @param loops for each loop, outermost first, the {@code do} step that it was derived from, or
   *     -1
   * @param renaming what the author's labels and construct names are called here
   */
  record Nesting(int depth, List<Integer> loops, Map<String, String> renaming) {
    static final int NEW_LOOP = -1;
    static final Nesting TOP = new Nesting(0, List.of(), Map.of());

    Nesting deeper() {
      return new Nesting(depth + 1, loops, renaming);
    }

    Nesting inLoop(int head) {
      return new Nesting(
          depth + 1, Stream.concat(loops.stream(), Stream.of(head)).toList(), renaming);
    }

    Nesting withLabels(Map<String, String> labels) {
      Map<String, String> all = new HashMap<>(renaming);
      all.putAll(labels);
      return new Nesting(depth, loops, all);
    }
  }
}
