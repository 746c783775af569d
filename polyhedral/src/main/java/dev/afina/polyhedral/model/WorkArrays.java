package dev.afina.polyhedral.model;

import dev.afina.ir.Variable;
import dev.afina.polyhedral.term.Term;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Expands the arrays that each iteration of some outer loops fills before it reads them, so that
 * they no longer tie those iterations together.
 */
final class WorkArrays {
  private final Model model;

  private WorkArrays(Model model) {
    this.model = model;
  }

  /** {@code model} itself, unless an expansion frees one of its loops. */
  static Model expanded(Model model) {
    WorkArrays arrays = new WorkArrays(model);
    Map<Variable, List<SourceLoop>> found = new LinkedHashMap<>();
    model.storages().values().stream()
        .filter(arrays::mayMove)
        .forEach(
            storage -> found.put(storage.variable(), arrays.refillingLoops(storage.variable())));
    Predicate<SourceLoop> freed =
        loop ->
            model.carriedBy(loop).stream()
                .allMatch(tie -> found.getOrDefault(tie.variable(), List.of()).contains(loop));
    Model result = model;
    for (Map.Entry<Variable, List<SourceLoop>> array : found.entrySet()) {
      if (array.getValue().stream().anyMatch(freed)) {
        result = new ArrayExpansion(result, array.getKey(), array.getValue()).apply();
      }
    }
    return result;
  }

  private boolean mayMove(Storage storage) {
    Variable array = storage.variable();
    List<Statement> users = model.users(array);
    return array.rank() > 0
        && storage.isExact()
        && users.stream()
            .flatMap(user -> user.references().stream())
            .anyMatch(reference -> reference.variable().equals(array) && !reference.write())
        && users.stream().allMatch(user -> ArrayExpansion.canRename(user, array))
        && model.storages().keySet().stream()
            .allMatch(
                other -> other.equals(array) || !model.conflicts().mayShareStorage(array, other));
  }

  /** The outer loops, as many as possible, across which no value passes in {@code array}. */
  private List<SourceLoop> refillingLoops(Variable array) {
    List<Statement> users = model.users(array);
    Set<String> selecting =
        model.storage(array).references().stream()
            .flatMap(reference -> reference.element().stream())
            .flatMap(Term::names)
            .collect(Collectors.toSet());
    List<SourceLoop> loops =
        users.getFirst().place().loops().stream()
            .takeWhile(loop -> !selecting.contains(loop.dimension()))
            .takeWhile(loop -> users.stream().allMatch(user -> user.place().loops().contains(loop)))
            .toList();
    while (!loops.isEmpty() && !new ArrayExpansion(model, array, loops).isRefilled()) {
      loops = loops.subList(0, loops.size() - 1);
    }
    return loops;
  }
}
