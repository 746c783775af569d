package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.flow.Jump;
import dev.afina.frontend.fortran.flow.Stretch;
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
record Transcript(Original original, Labels labels, Margins margins, Copyist copyist, Lines lines) {

  /** Writes {@code text} like the statement at {@code model}, or as a new one if there is none. */
  void write(Optional<Integer> model, String text, Surround surround) {
    write(model, model.map(this::idleLabel).orElse(""), text, surround);
  }

  void write(Optional<Integer> model, String label, String text, Surround surround) {
    String margin = margins.at(surround.depth());
    model.ifPresentOrElse(
        at -> copyist.statement(at, label, text, margins.shift(at, surround.depth())),
        () -> lines.statement(margins.labelled(label, margin, ""), margin, text));
  }

  /** Writes {@code text} as a new statement, with its label placed like that at {@code model}. */
  void terminate(int model, String label, String text, Surround surround) {
    String margin = margins.at(surround.depth());
    String lead =
        margins.written(model).isPresent() ? original.wording(model).rows().getFirst().lead() : "";
    lines.statement(margins.labelled(label, margin, lead), margin, text);
  }

  /** The author's statement at {@code position}, with its labels renamed for {@code surround}. */
  String renamed(int position, Surround surround) {
    return renamed(position, original.text(position), surround);
  }

  String renamed(int position, String text, Surround surround) {
    return labels.renamed(text, structure().unguarded(position), surround.renaming());
  }

  /** The statement's label for its first copy, if nothing refers to it. */
  private String idleLabel(int position) {
    return structure().isJumpedTo(position) || structure().isTerminal(position)
        ? ""
        : labels.once(labels.of(position));
  }

  /** Writes the statement or construct at {@code head} as it was. */
  void copy(int head, Surround surround) {
    Stretch stretch = new Stretch(head, structure().end(head));
    copy(stretch, original::text, surround);
  }

  /** Writes the steps of {@code stretch}, with {@code texts} for their statements. */
  void copy(Stretch stretch, Function<Integer, String> texts, Surround surround) {
    requireLoops(stretch, surround);
    Map<String, String> own = new HashMap<>();
    for (int at = stretch.first(); at <= stretch.last(); at++) {
      Stream.concat(Stream.of(labels.nameOf(at)), referencedBy(at, stretch))
          .filter(label -> !label.isEmpty())
          .forEach(label -> own.computeIfAbsent(label, labels::claim));
    }
    Surround inside = surround.calling(own);
    int model =
        stretch
            .positions()
            .filter(at -> structure().statement(at).isCode())
            .findFirst()
            .orElse(stretch.first());
    Shift shift = margins.shift(model, surround.depth());
    for (int at = stretch.first(); at <= stretch.last(); at++) {
      if (!structure().statement(at).isCode()) {
        copyist.directive(at, shift);
      } else if (!structure().isImplied(at) && !structure().isInert(at)) {
        String renumbered = own.get(labels.of(at));
        String label = renumbered != null ? renumbered : idleLabel(at);
        copyist.statement(at, label, renamed(at, texts.apply(at), inside), shift);
      }
    }
  }

  /** The labels within {@code stretch} that the step at {@code position} needs. */
  private Stream<String> referencedBy(int position, Stretch stretch) {
    Stream<Integer> terminal =
        structure().syntax(position) instanceof Action.Do loop && loop.terminal() != 0
            ? Stream.of(structure().end(position))
            : Stream.empty();
    return Stream.concat(terminal, structure().jumpTargets(position).stream())
        .filter(target -> stretch.holds(target) && target != original.root())
        .filter(target -> !structure().isInert(target))
        .map(labels::of);
  }

  /** Refuses unless each jump out of {@code stretch} still has its loops around it. */
  void requireLoops(Stretch stretch, Surround surround) {
    for (int at = stretch.first(); at <= stretch.last(); at++) {
      if (!findsLoops(at, stretch, surround)) {
        throw MissedReason.JUMP_LOSES_LOOP.at(original.listing().origin(structure().statement(at)));
      }
    }
  }

  /**
   * Whether a jump at {@code position} still leaves exactly the loops that it left in the original.
   */
  boolean findsLoops(int position, Stretch stretch, Surround surround) {
    for (Jump jump : Jump.from(position, structure())) {
      int target = jump.target();
      if (stretch.holds(target) || !original.extent().holds(target) || target == original.root()) {
        continue;
      }
      int head = structure().nearestLoop(target).orElseThrow();
      List<Integer> passed =
          structure()
              .around(stretch.first())
              .filter(at -> at >= head && structure().syntax(at) instanceof Action.Do)
              .sorted()
              .boxed()
              .toList();
      List<Integer> loops = surround.loops();
      if (!loops.subList(Math.max(0, loops.size() - passed.size()), loops.size()).equals(passed)) {
        return false;
      }
    }
    return true;
  }

  private Structure structure() {
    return original.structure();
  }

  /**
   * The constructs around the place at which a node is written.
   *
   * @param loops for each loop, outermost first, the {@code do} step that it was derived from, or
   *     -1
   * @param renaming what the author's labels and construct names are called here
   */
  record Surround(int depth, List<Integer> loops, Map<String, String> renaming) {
    static final int NEW_LOOP = -1;
    static final Surround TOP = new Surround(0, List.of(), Map.of());

    Surround deeper() {
      return new Surround(depth + 1, loops, renaming);
    }

    Surround inLoop(int head) {
      return new Surround(
          depth + 1, Stream.concat(loops.stream(), Stream.of(head)).toList(), renaming);
    }

    Surround calling(Map<String, String> labels) {
      Map<String, String> all = new HashMap<>(renaming);
      all.putAll(labels);
      return new Surround(depth, loops, all);
    }
  }
}
