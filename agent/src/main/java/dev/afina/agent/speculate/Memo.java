package dev.afina.agent.speculate;

import dev.afina.bytecode.protocol.Message;
import java.util.Map;
import java.util.Optional;

/**
 * What a run has learnt about a loop.
 *
 * @param request with the names of all versions that have been judged
 * @param dependencies the other class files that the code rests on
 * @param winner empty if that is the original
 * @param complete whether no version is left to try
 */
record Memo(
    Message.Request request,
    Map<String, byte[]> dependencies,
    Message.Study study,
    Optional<Message.Offer> winner,
    boolean complete) {}
