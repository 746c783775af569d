package dev.afina.loops.survey;

import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.refactor.Advice;
import java.util.List;
import java.util.Optional;

/**
 * What was found in one nest. It holds on to no syntax tree.
 *
 * @param refusal why it is not modelled, in which case the nests inside have reports of their own
 * @param findings what its model allows, as short phrases
 */
public record NestReport(
    Origin origin,
    int depth,
    Optional<Reason> refusal,
    List<String> findings,
    List<Advice> advice) {}
