package dev.afina.frontend.c.read;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.afina.frontend.c.guard.BuildGuard;
import dev.afina.frontend.c.guard.NestGuards;
import dev.afina.frontend.c.sourcemap.VariableSets;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Overlap;
import dev.afina.ir.Surroundings;
import dev.afina.ir.Variable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One loop of an included file, as read through each of its includers.
 *
 * @param <W> the writer for one of these instances
 */
final class TemplateInstances<W> {
  private record Instance(Nest nest, NestSignature signature, BuildGuard guard, Path includer) {}

  private record Choice<W>(Instance model, W writer) {}

  private final List<Instance> all = new ArrayList<>();
  private @Nullable Choice<W> choice;

  /** Only one writer is kept, since each holds a whole syntax tree. */
  void add(Nest nest, W writer, NestGuards guards, Path includer) {
    Instance added = new Instance(nest, new NestSignature(nest), guards.exact(), includer);
    all.add(added);
    if (choice == null
        || (!exceptionsTo(choice.model()).isEmpty() && exceptionsTo(added).isEmpty())) {
      choice = new Choice<>(added, writer);
    }
  }

  /** Gives {@code use} the nest that represents all instances, and its writer, or refuses. */
  <T> T common(BiFunction<Nest, W, T> use) {
    Instance chosen = Objects.requireNonNull(choice).model();
    W writer = choice.writer();
    for (Instance other : exceptionsTo(chosen)) {
      throw MissedReason.TEMPLATE.at(chosen.nest().origin(), other.includer());
    }
    List<Nest> nests = all.stream().map(Instance::nest).toList();
    Map<Integer, Variable> byId =
        VariableSets.mentions(chosen.nest().nodes()).stream()
            .collect(toMap(Variable::id, variable -> variable));
    UnaryOperator<Variable> own = variable -> Objects.requireNonNull(byId.get(variable.id()));
    Surroundings around = chosen.nest().surroundings();
    return use.apply(
        new Nest(
            chosen.nest().loops(),
            nests.stream()
                .flatMap(nest -> nest.overlaps().stream())
                .map(pair ->
                    new Overlap(own.apply(pair.first()), own.apply(pair.second()), pair.testable()))
                .distinct()
                .toList(),
            nests.stream().flatMap(nest -> nest.liveAfter().stream()).map(own).collect(toSet()),
            new Surroundings(
                nests.stream()
                    .flatMap(nest -> nest.surroundings().takenNames().stream())
                    .collect(toSet()),
                nests.stream().allMatch(nest -> nest.surroundings().threadsAllowed()),
                around.shortCircuits(),
                around.retestsBounds())),
        writer);
  }

  /** A build guard that is right for all instances. */
  NestGuards guards() {
    return NestGuards.always(BuildGuard.ofAll(all.stream().map(Instance::guard).toList()));
  }

  private List<Instance> exceptionsTo(Instance model) {
    return all.stream()
        .filter(other ->
            !model.signature().standsFor(other.signature())
                || !model.guard().comparisons().equals(other.guard().comparisons()))
        .toList();
  }
}
