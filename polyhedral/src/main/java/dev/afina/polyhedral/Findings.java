package dev.afina.polyhedral;

import dev.afina.ir.Variable;
import dev.afina.polyhedral.model.Counterexample;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.Reference;
import dev.afina.polyhedral.model.SourceLoop;
import dev.afina.polyhedral.schedule.ScheduleSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes a model to the user: which loops are parallel, and why others are not. */
record Findings(Model model) {

  private Stream<SourceLoop> loops() {
    return model.statements().stream()
        .flatMap(statement -> statement.space().loops().stream())
        .distinct();
  }

  List<String> describe(ScheduleSummary best) {
    List<String> findings = new ArrayList<>();
    String free =
        loops()
            .filter(loop -> model.carriedBy(loop).isEmpty())
            .map(loop -> loop.counter().name())
            .distinct()
            .collect(Collectors.joining(", "));
    if (!free.isEmpty()) {
      findings.add("independent iterations in " + free);
    }
    firstSerialLoop().ifPresent(findings::add);
    if (!best.phrases().isEmpty()) {
      findings.add("to try: " + String.join("; ", best.phrases()));
    }
    return findings;
  }

  /** Why the outermost loop that must run in order must do so. */
  Optional<String> firstSerialLoop() {
    return loops()
        .flatMap(loop ->
            Counterexample.against(loop, model)
                .map(why -> loop.counter().name() + " runs in order: " + why)
                .stream())
        .findFirst();
  }

  /** The loops and accesses, with variables numbered in the order in which they appear. */
  String signature() {
    List<Variable> variables = List.copyOf(model.storages().keySet());
    return model.statements().stream()
        .map(statement ->
            statement.space().loops().stream()
                    .map(loop -> loop.dimension() + (loop.rectangular() ? "" : "/"))
                    .toList()
                + statement.references().stream()
                    .filter(reference -> !reference.indices().isEmpty())
                    .map(reference -> signature(reference, variables.indexOf(reference.variable())))
                    .collect(Collectors.joining(" ")))
        .collect(Collectors.joining("; "));
  }

  private String signature(Reference reference, int number) {
    Variable variable = reference.variable();
    return "%s%s%s:%s%s"
        .formatted(
            reference.write() ? "w" : "r",
            number,
            variable.shape().columnMajor() ? "f" : "c",
            variable.type().bits(),
            reference.indices().stream()
                .map(index ->
                    index
                        .map(term ->
                            term.names()
                                .filter(reference.space().dimensions()::contains)
                                .collect(Collectors.joining("+")))
                        .orElse("?"))
                .toList());
  }
}
