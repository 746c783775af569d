package dev.afina.agent.speculate;

import dev.afina.bytecode.protocol.Message;
import java.util.Optional;

/** What earlier runs have learnt about loops. */
interface Remembered {
  Optional<VersionCache.Entry> load(Message.Request request);
}
