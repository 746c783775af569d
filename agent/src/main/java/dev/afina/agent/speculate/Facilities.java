package dev.afina.agent.speculate;

import dev.afina.agent.chunk.Access;
import dev.afina.agent.chunk.Crew;
import dev.afina.agent.race.Allowance;
import dev.afina.agent.setup.Log;
import dev.afina.agent.setup.SpeculationOptions;
import dev.afina.agent.site.Checks;
import java.util.Optional;

/** What the dossiers of all loops share. */
record Facilities(
    SpeculationOptions options,
    Scheduler scheduler,
    ClassFiles classFiles,
    Optional<Memory> memory,
    Access access,
    Crew crew,
    Allowance allowance,
    Checks checks,
    Log log) {}
