package dev.afina.loops;

import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.StatementRun;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Says of a loop that a call blocks what in the callee is to blame. */
public final class CallBlockers {
  private static final Set<String> CALLS = Set.of("impure-call", "procedure-call");

  private final SourceUnit unit;
  private @Nullable Map<Origin, Supplier<Site.Read>> regions;

  public CallBlockers(SourceUnit unit) {
    this.unit = unit;
  }

  /**
   * {@code reason}, with a message that looks into the callees if it is about a call in {@code
   * loop}.
   */
  public Reason explained(Site loop, Reason reason) {
    Supplier<Site.Read> region = CALLS.contains(reason.id()) ? regions().get(loop.origin()) : null;
    if (region == null) {
      return reason;
    }
    try {
      var _ = region.get();
      return with(
          reason,
          "the nest has calls, which `afina tune` inlines only in a loop of independent"
              + " iterations");
    } catch (Refusal refusal) {
      Origin blocker = refusal.reason().origin();
      boolean isInLoop =
          blocker.file().equals(loop.origin().file())
              && loop.origin().line() <= blocker.line()
              && blocker.line() <= loop.lastLine();
      if (isInLoop) {
        return refusal.reason();
      }
      return with(
          reason,
          "in a callee, at %s:%d: %s"
              .formatted(
                  Path.of(blocker.file()).getFileName(), blocker.line(), refusal.getMessage()));
    }
  }

  private static Reason with(Reason reason, String message) {
    return new Reason(reason.origin(), reason.id(), message);
  }

  private Map<Origin, Supplier<Site.Read>> regions() {
    if (regions == null) {
      regions = new HashMap<>();
      for (StatementRun run : unit.runs().get()) {
        List<StatementRun.Member> members = run.members();
        for (int at = 0; at < members.size(); at++) {
          int first = at;
          regions.putIfAbsent(members.get(at).origin(), () -> run.read(first, first + 1));
        }
      }
    }
    return regions;
  }
}
