package dev.afina.agent.speculate;

import dev.afina.agent.chunk.ReflectiveAccess;
import dev.afina.agent.chunk.WorkerPool;
import dev.afina.agent.race.OverheadBudget;
import dev.afina.agent.setup.Log;
import dev.afina.agent.setup.SpeculationOptions;
import dev.afina.agent.site.PendingChecks;
import java.util.Optional;

/** What the sessions of all loops share. */
record SpeculationContext(
    SpeculationOptions options,
    SiteRegistry registry,
    SchedulerProcess scheduler,
    ClassFiles classFiles,
    Optional<VersionCache> cache,
    ReflectiveAccess access,
    WorkerPool workerPool,
    OverheadBudget budget,
    PendingChecks checks,
    Log log) {}
