package dev.afina.agent.speculate;

import dev.afina.agent.chunk.ReflectiveAccess;
import dev.afina.agent.chunk.WorkerPool;
import dev.afina.agent.race.OverheadBudget;
import dev.afina.agent.setup.Log;
import dev.afina.agent.setup.SpeculationOptions;
import dev.afina.agent.site.PendingChecks;
import dev.afina.bytecode.protocol.Message;
import java.util.Optional;

/** What the sessions of all loops share. */
record SpeculationContext(
    SpeculationOptions options,
    SiteRegistry registry,
    SchedulerProcess scheduler,
    ClassFiles classFiles,
    Optional<VersionCache> cache,
    Optional<PackedWinners> packed,
    ReflectiveAccess access,
    WorkerPool workerPool,
    OverheadBudget budget,
    PendingChecks checks,
    Log log) {
  Optional<VersionCache.Entry> remembered(Message.Request request) {
    Remembered source = packed.isPresent() ? packed.get() : cache.orElse(null);
    return source == null ? Optional.empty() : source.load(request);
  }

  /** Those for which versions are made. */
  int threads() {
    return packed.isPresent() ? packed.get().threads() : options.threads();
  }
}
