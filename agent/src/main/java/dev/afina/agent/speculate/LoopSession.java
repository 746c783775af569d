package dev.afina.agent.speculate;

import static java.util.Objects.requireNonNull;

import dev.afina.agent.chunk.FieldLoader;
import dev.afina.agent.chunk.Miss;
import dev.afina.agent.chunk.Version;
import dev.afina.agent.race.Candidate;
import dev.afina.agent.site.ClassQuestion;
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

  private static final long SHORT_RUN = 3_000_000_000L;

  /**
   * What scheduling and compiling a version take from the program, through the caches and cores
   * that they share.
   */
  private static final double COST_OF_A_VERSION = 15e6;

  private static final int MOST_KEPT = 3;
  static final String NO_GAIN = "no version beat the original";

  private final long start = System.nanoTime();
  private final Site site;
  private final SpeculationContext context;
  private final Map<String, byte[]> dependencies = new ConcurrentHashMap<>();
  private final Set<String> judged = new CopyOnWriteArraySet<>();
  private volatile boolean remembered;
  private volatile boolean complete;
  private final List<Candidate> untried = new ArrayList<>();
  private @Nullable ClassQuestion question;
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
        || (pendingRequests > 0
            && (dispatcher == null
                || (dispatcher.candidates().size() == 1 && !dispatcher.hasCostlyProbe())))
        || (analyzed
            && dispatcher != null
            && dispatcher.isObserving()
            && dispatcher.candidates().size() == 1)
        || (dispatcher != null && dispatcher.isWarmingUp(System.nanoTime()));
  }

  private Message.Request request() {
    Site.Location location = site.location();
    return new Message.Request(
        site.id(),
        location.classFile(),
        location.method(),
        location.loop(),
        site.descriptors(),
        context.threads(),
        context.options().incremental(),
        context.options().plans(),
        List.copyOf(judged));
  }

  /** Installs the cached winner of an earlier run, if there is one. */
  void load() throws ReflectiveOperationException {
    VersionCache.Entry cached = context.remembered(request()).orElse(null);
    if (cached == null) {
      return;
    }
    for (Map.Entry<String, byte[]> type : cached.dependencies().entrySet()) {
      if (!Arrays.equals(type.getValue(), classFile(type.getKey()))) {
        return;
      }
    }
    if (cached.outcome() instanceof Message.End refusal) {
      remembered = true;
      site.leaveAlone(refusal.reason());
      return;
    }
    LoopDispatcher dispatcher = dispatcherFor((Message.Study) cached.outcome());
    for (Message.Offer version : cached.versions()) {
      Candidate candidate = dispatcher.enter(new Version(version));
      if (cached.hasWinner() && dispatcher.candidates().size() == 2) {
        dispatcher.race().beginWith(candidate);
      }
      if (context.packed().isPresent()) {
        dispatcher.race().settle();
        break;
      }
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

  private FieldLoader loaderOf(List<Message.FieldLoad> loads) throws ReflectiveOperationException {
    return new FieldLoader(loads, site.location().loader().get(), context.access());
  }

  private LoopDispatcher dispatcherFor(Message.Study study) throws ReflectiveOperationException {
    return new LoopDispatcher(
        study,
        loaderOf(study.fieldLoads()),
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
    if (context.packed().isPresent()) {
      retryPacked();
      return;
    }
    if (!requested && site.isHot() && (mayExplore() || hasGuessedWrong())) {
      if (!remembered) {
        // Try the cache again, since more of the loop's classes are initialized by now.
        load();
      }
      if (site.leftAlone() == null && (!complete || hasGuessedWrong())) {
        requested = true;
        complete = false;
        sendRequest(request());
        if (context.options().learn() && site.dispatcher() == null) {
          site.block();
        }
      }
    }
    String descriptor = question == null ? null : question.answer();
    if (descriptor != null) {
      question = null;
      context.scheduler().send(new Message.ClassAnswer(site.id(), descriptor));
    }
    LoopDispatcher dispatcher = site.dispatcher();
    double[] sample = dispatcher == null || !analyzed ? null : dispatcher.takeSample();
    if (sample != null) {
      sendRequest(new Message.Sample(site.id(), sample));
    }
    if (requested && dispatcher != null && dispatcher.isHopeless()) {
      complete = true;
      site.leaveAlone(NO_GAIN);
      return;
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

  /** More of the loop's classes are initialized once it is hot. */
  private void retryPacked() throws ReflectiveOperationException {
    if (!remembered && site.isHot()) {
      load();
      if (!remembered) {
        site.leaveAlone("its winner was made for other classes");
      }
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

  /**
   * Asks only once a version is warm, and while there is time to try another. If it never runs,
   * others with its guards would not.
   */
  private void askForMore() {
    for (Iterator<Candidate> each = untried.iterator(); each.hasNext(); ) {
      Candidate candidate = each.next();
      if ((candidate.isWarm() && context.budget().hasTimeLeft(System.nanoTime()))
          || (candidate.misses(Miss.OUTSIDE_MODEL) > 0
              && candidate.equals(requireNonNull(site.dispatcher()).candidates().get(1)))
          || context.options().rehearse()) {
        context
            .scheduler()
            .send(new Message.More(site.id(), requireNonNull(candidate.version()).offer().name()));
        each.remove();
      }
    }
  }

  /**
   * The scheduler takes a core for a second or so, which a short run that has versions would never
   * get back.
   */
  private boolean mayExplore() {
    LoopDispatcher dispatcher = site.dispatcher();
    return !complete
        && (context.options().rehearse() || context.budget().hasTimeLeft(System.nanoTime()))
        && (dispatcher == null
            || dispatcher.candidates().size() == 1
            || context.options().learn()
            || System.nanoTime() - start > SHORT_RUN);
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
      site.leaveAlone(judged.isEmpty() ? reason : NO_GAIN);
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
    } else if (answer instanceof Message.ClassQuery query) {
      question = new ClassQuestion(loaderOf(query.fieldLoads()), query.slot());
      site.ask(question);
    } else if (answer instanceof Message.Study study) {
      analyzed = true;
      site.begin(dispatcher == null ? dispatcherFor(study) : dispatcher);
    } else if (answer instanceof Message.Offer offer && dispatcher != null) {
      untried.add(dispatcher.enter(new Version(offer)));
      if (context.options().learn()) {
        site.release();
      }
      context.budget().spend(COST_OF_A_VERSION);
    } else if (answer instanceof Message.End end) {
      pendingRequests--;
      firstRefusal = firstRefusal.isEmpty() ? end.reason() : firstRefusal;
    }
  }

  /** Empty if the race has no result yet. */
  Optional<VersionCache.Entry> cacheEntry() {
    LoopDispatcher dispatcher = site.dispatcher();
    String reason = site.leftAlone();
    if (complete
        && requested
        && reason != null
        && (dispatcher == null || dispatcher.candidates().size() == 1)) {
      return Optional.of(VersionCache.Entry.refusal(request(), dependencies, reason));
    }
    if (dispatcher == null || dispatcher.failure() != null) {
      return Optional.empty();
    }

    Candidate leader = dispatcher.leader();
    boolean hasWinner = leader.version() != null;
    if (hasWinner && !leader.verification().isTrusted()) {
      return Optional.empty();
    }
    List<Message.Offer> versions = new ArrayList<>();
    for (Candidate candidate : dispatcher.candidates()) {
      Version version = candidate.version();
      if (version != null) {
        judged.add(version.offer().name());
        if (candidate.equals(leader)) {
          versions.add(0, version.offer());
        } else if (versions.size() < MOST_KEPT
            && candidate.mayStillWin(context.scheduler().wasStarted())) {
          versions.add(version.offer());
        }
      }
    }
    return Optional.of(
        complete && versions.isEmpty()
            ? VersionCache.Entry.refusal(request(), dependencies, NO_GAIN)
            : new VersionCache.Entry(
                request(), dependencies, dispatcher.study(), versions, hasWinner, complete));
  }
}
