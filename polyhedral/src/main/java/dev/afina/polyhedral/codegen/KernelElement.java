package dev.afina.polyhedral.codegen;

import dev.afina.ir.Expr.Access;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.model.Reference;
import dev.afina.polyhedral.term.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An element that a kernel touches in each iteration, with every reference to it there.
 *
 * @param indices in terms of the counters around the kernel's body; empty where unknown
 * @param uses in the order of execution
 */
record KernelElement(Variable variable, List<Optional<Term>> indices, List<Use> uses) {

  /** A reference, and the access that it has become in one copy. */
  record Use(Reference reference, Access access, boolean always) {}

  static List<KernelElement> of(List<StatementInstance> instances) {
    Map<List<Object>, KernelElement> elements = new LinkedHashMap<>();
    for (StatementInstance instance : instances) {
      for (Reference reference : instance.statement().references()) {
        List<Optional<Term>> indices =
            reference.indices().stream()
                .map(index -> index.map(term -> term.substitute(instance.values())))
                .toList();
        Access access = instance.written(reference);
        elements
            .computeIfAbsent(
                List.of(reference.variable(), access.variable(), indices),
                _ -> new KernelElement(reference.variable(), indices, new ArrayList<>()))
            .uses
            .add(new Use(reference, access, instance.alwaysMakes(reference)));
      }
    }
    return List.copyOf(elements.values());
  }

  Access access() {
    return uses.getFirst().access();
  }

  boolean isWritten() {
    return uses.stream().anyMatch(use -> use.reference().write());
  }

  boolean needsLoad() {
    return !uses.getFirst().reference().write() || !uses.getFirst().always();
  }

  /** Whether the element is known, is in memory, and is touched whatever the data. */
  boolean fitsInRegister() {
    return indices.stream().allMatch(Optional::isPresent)
        && (access().variable().rank() > 0 || access().variable().home() == Variable.Home.REACHED)
        && uses.stream().anyMatch(Use::always);
  }

  boolean movesWith(String counter) {
    return indices.stream()
        .flatMap(Optional::stream)
        .flatMap(Term::names)
        .anyMatch(counter::equals);
  }

  /** Where this may be {@code other}, after {@code shift} is applied to the other's indices. */
  Term coincides(KernelElement other, Map<String, Term> shift) {
    List<Term> equalities = new ArrayList<>();
    for (int k = 0; variable.equals(other.variable) && k < indices.size(); k++) {
      Optional<Term> shifted = other.indices.get(k).map(term -> term.substitute(shift));
      indices.get(k).flatMap(index -> shifted.map(index::equalTo)).ifPresent(equalities::add);
    }
    return Term.all(equalities);
  }
}
