package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.Clauses;
import dev.afina.frontend.fortran.flow.Regions;
import dev.afina.frontend.fortran.flow.Regions.Region;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.MissedReason;

/**
 * The clauses of the directives around some {@code steps} do not reach into a callee, but would
 * reach a copy of its statements.
 */
record CalleeSharing(Regions regions, StepRange steps) {
  /** Refuses a nest whose callees use a variable that such a clause would catch. */
  void check(NestScope nestScope) {
    for (Scope callee : nestScope.copies().bodies()) {
      for (Designator used : nestScope.designators().values()) {
        Symbol own = callee.resolve(used.root().name());
        if ((own.equals(used.root()) || own.commonBlock().isPresent())
            && callee.mentions(own.name())
            && !own.has(Attribute.PARAMETER)
            && !Variables.isThreadPrivate(own)
            && regions.all().stream().anyMatch(region -> catches(region, own.name()))) {
          throw nestScope.refuse(MissedReason.PRIVATE_IN_CALLER, own.name());
        }
      }
    }
  }

  private boolean catches(Region region, String name) {
    Clauses clauses = region.clauses();
    String unlisted = clauses.arguments().getOrDefault("default", "shared");
    boolean isOwn = steps.holds(region.start());
    boolean isShared =
        unlisted.equals("shared")
            || (isOwn && unlisted.equals("none"))
            || Names.in(clauses.arguments().getOrDefault("shared", "")).contains(name);
    return (isOwn || (region.start() < steps.first() && steps.last() <= region.end()))
        && (clauses.copied().contains(name) || !isShared);
  }
}
