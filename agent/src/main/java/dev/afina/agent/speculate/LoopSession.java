package dev.afina.agent.speculate;

import static java.util.Objects.requireNonNull;

import dev.afina.agent.chunk.FieldLoader;
import dev.afina.agent.chunk.Miss;
import dev.afina.agent.chunk.Version;
import dev.afina.agent.race.Candidate;
import dev.afina.agent.site.LoopDispatcher;
import dev.afina.agent.site.Site;
import dev.afina.agent.site.Verifier;
import dev.afina.bytecode.protocol.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/** Gets the versions of one loop that the program has entered, from the cache or the scheduler. */
final class LoopSession {
  private static final long WARM_UP = 300_000_000;

  private final Site site;
  private final SpeculationContext context;
  private final Map<String, byte[]> dependencies = new ConcurrentHashMap<>();
  private final Set<String> judged = new CopyOnWriteArraySet<>();
  private volatile boolean remembered;
  private volatile boolean complete;
  private final List<Candidate> untried = new ArrayList<>();
  private boolean requested;
  private boolean analyzed;
  private boolean invalidated;
  private int pendingRequests;
  private String firstRefusal = "";

  LoopSession(Site site, SpeculationContext context) {
    this.site = site;
    this.context = context;
  }

  boolean isRemembered() {
    return remembered;
  }

  /** Disabling the probes just before the first version arrives would cost more than it saves. */
  boolean needsProbe() {
    LoopDispatcher dispatcher = site.dispatcher();
    return context.options().rehearse()
        || (pendingRequests > 0 && (dispatcher == null || dispatcher.candidates().size() == 1));
  }

  private Message.Request request() {
    Site.Location location = site.location();
    return new Message.Request(
        site.id(),
        location.classFile(),
        location.method(),
        location.loop(),
        site.descriptors(),
        context.options().threads(),
        context.options().incremental(),
        context.options().plans(),
        List.copyOf(judged));
  }

  /** Installs the cached winner of an earlier run, if there is one. */
  void load() throws ReflectiveOperationException {
    VersionCache.Entry cached =
        context.cache().isEmpty() ? null : context.cache().get().load(request()).orElse(null);
    if (cached == null) {
      return;
    }
    for (Map.Entry<String, byte[]> type : cached.dependencies().entrySet()) {
      if (!Arrays.equals(type.getValue(), classFile(type.getKey()))) {
        return;
      }
    }
    LoopDispatcher dispatcher = dispatcherFor(cached.study());
    if (cached.winner().isPresent()) {
      dispatcher.enter(new Version(cached.winner().get()));
      dispatcher.race().postponeOriginal(System.nanoTime() + WARM_UP);
    }
    judged.addAll(cached.request().judged());
    complete = cached.complete();
    remembered = true;
    site.begin(dispatcher);
  }

  private byte[] classFile(String name) {
    byte[] classFile = context.classFiles().read(site.location().loader().get(), name);
    dependencies.put(name, classFile);
    return classFile;
  }

  private LoopDispatcher dispatcherFor(Message.Study study) throws ReflectiveOperationException {
    FieldLoader fields =
        new FieldLoader(study.fieldLoads(), site.location().loader().get(), context.access());
    return new LoopDispatcher(
        study,
        fields,
        context.workerPool(),
        context.budget(),
        context.checks(),
        context.options().rehearse());
  }

  /** Takes the next step, if one is due. */
  void advance() throws ReflectiveOperationException {
    invalidateIfWrong();
    if (site.leftAlone() != null) {
      return;
    }
    if (!requested && site.isHot() && (!complete || hasGuessedWrong())) {
      if (!remembered) {
        // Try the cache again, since more of the loop's classes are initialized by now.
        load();
      }
      if (!complete || hasGuessedWrong()) {
        requested = true;
        complete = false;
        sendRequest(request());
      }
    }
    LoopDispatcher dispatcher = site.dispatcher();
    double[] sample = dispatcher == null || !analyzed ? null : dispatcher.takeSample();
    if (sample != null) {
      sendRequest(new Message.Sample(site.id(), sample));
    }
    askForMore();
    String endReason = context.scheduler().endReason();
    if (requested
        && (endReason != null
            || (pendingRequests == 0
                && (dispatcher == null || !analyzed || !dispatcher.isObserving())))) {
      complete = endReason == null;
      finish(dispatcher, pendingRequests > 0 && endReason != null ? endReason : firstRefusal);
    }
  }

  /** After a version has differed from the original, nothing of this nest is used or kept. */
  synchronized void invalidateIfWrong() {
    LoopDispatcher dispatcher = site.dispatcher();
    Verifier.Failure failure = dispatcher == null ? null : dispatcher.failure();
    if (dispatcher == null || failure == null || invalidated) {
      return;
    }
    invalidated = true;
    site.leaveAlone("a version differed from the original");
    if (context.cache().isPresent()) {
      context.cache().get().forget(request());
    }
    for (Candidate candidate : dispatcher.candidates()) {
      if (candidate.verification().hasRunUnchecked()) {
        context
            .log()
            .warning(
                "the results of this run may be wrong: versions of "
                    + site.location().title()
                    + " had been in use when one failed a check; "
                    + failure.mismatch().description(),
                "wrong-version");
        return;
      }
    }
  }

  /** Asks only after a version has run. If it never does, others with its guards would not. */
  private void askForMore() {
    for (Iterator<Candidate> each = untried.iterator(); each.hasNext(); ) {
      Candidate candidate = each.next();
      if (candidate.chunks() > 0
          || candidate.misses(Miss.OUTSIDE_MODEL) > 0
          || context.options().rehearse()) {
        context
            .scheduler()
            .send(new Message.More(site.id(), requireNonNull(candidate.version()).offer().name()));
        each.remove();
      }
    }
  }

  private boolean hasGuessedWrong() {
    LoopDispatcher dispatcher = site.dispatcher();
    return dispatcher != null
        && dispatcher.candidates().size() > 1
        && dispatcher.candidates().get(1).misses(Miss.WRONG_GUESS) > 0;
  }

  private void sendRequest(Message message) {
    pendingRequests++;
    context.scheduler().send(message);
  }

  private void finish(@Nullable LoopDispatcher dispatcher, String reason) {
    if (dispatcher == null || dispatcher.candidates().size() == 1) {
      site.leaveAlone(judged.isEmpty() ? reason : "no version beat the original");
    }
    site.release();
  }

  void receive(Message answer) throws ReflectiveOperationException {
    context
        .log()
        .debug(
            site.location().title() + ":" + site.location().lines().first() + " got",
            answer instanceof Message.End end
                ? "the end " + end.reason()
                : answer.getClass().getSimpleName());
    LoopDispatcher dispatcher = site.dispatcher();
    if (answer instanceof Message.Need need) {
      context.scheduler().send(new Message.Supply(site.id(), classFile(need.name())));
    } else if (answer instanceof Message.Study study) {
      analyzed = true;
      site.begin(dispatcher == null ? dispatcherFor(study) : dispatcher);
    } else if (answer instanceof Message.Offer offer && dispatcher != null) {
      untried.add(dispatcher.enter(new Version(offer)));
    } else if (answer instanceof Message.End end) {
      pendingRequests--;
      firstRefusal = firstRefusal.isEmpty() ? end.reason() : firstRefusal;
    }
  }

  /** Empty if the race has no result yet. */
  Optional<VersionCache.Entry> cacheEntry() {
    LoopDispatcher dispatcher = site.dispatcher();
    if (dispatcher == null || dispatcher.failure() != null) {
      return Optional.empty();
    }
    Candidate leader = dispatcher.leader();
    Version winner = leader.version();
    if (Double.isInfinite(leader.cost())
        || (winner != null && !leader.verification().isTrusted())) {
      return Optional.empty();
    }
    boolean allJudged = complete;
    for (Candidate candidate : dispatcher.candidates()) {
      Version version = candidate.version();
      if (version != null) {
        boolean decided = candidate.isJudged() || version.equals(winner);
        allJudged &= decided;
        if (decided) {
          judged.add(version.offer().name());
        } else {
          judged.remove(version.offer().name());
        }
      }
    }
    return Optional.of(
        new VersionCache.Entry(
            request(),
            dependencies,
            dispatcher.study(),
            winner == null ? Optional.empty() : Optional.of(winner.offer()),
            allJudged));
  }
}
