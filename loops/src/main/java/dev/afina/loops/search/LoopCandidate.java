package dev.afina.loops.search;

import dev.afina.tuner.Candidate;

/** Versions of some of the hot nests, as one program. */
sealed interface LoopCandidate extends Candidate permits RaceTrial, Selection {}
