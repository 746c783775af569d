package dev.afina.agent.speculate;

import static java.util.Objects.requireNonNull;

import dev.afina.agent.chunk.Fields;
import dev.afina.agent.chunk.Miss;
import dev.afina.agent.chunk.Version;
import dev.afina.agent.race.Entrant;
import dev.afina.agent.site.Course;
import dev.afina.agent.site.Place;
import dev.afina.agent.site.Site;
import dev.afina.agent.site.Verifier;
import dev.afina.bytecode.exchange.Message;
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

/** The dealings with the scheduler and the memory about one loop that the program has entered. */
final class Dossier {
  private static final long WARM_UP = 300_000_000;

  private final Site site;
  private final Facilities shared;
  private final Map<String, byte[]> supplied = new ConcurrentHashMap<>();
  private final Set<String> judged = new CopyOnWriteArraySet<>();
  private volatile boolean remembered;
  private volatile boolean complete;
  private final List<Entrant> untried = new ArrayList<>();
  private boolean requested;
  private boolean studied;
  private boolean disowned;
  private int unanswered;
  private String refusal = "";

  Dossier(Site site, Facilities shared) {
    this.site = site;
    this.shared = shared;
  }

  boolean isRemembered() {
    return remembered;
  }

  /** A rest that ends with the first version would cost more than it saves. */
  boolean needsProbe() {
    Course course = site.course();
    return shared.options().rehearse()
        || (unanswered > 0 && (course == null || course.entrants().size() == 1));
  }

  private Message.Request request() {
    Place place = site.place();
    return new Message.Request(
        site.id(),
        place.classFile(),
        place.method(),
        place.loop(),
        site.descriptors(),
        shared.options().threads(),
        shared.options().incremental(),
        shared.options().plans(),
        List.copyOf(judged));
  }

  /** Begins with the winner of an earlier run, if there is one. */
  void recall() throws ReflectiveOperationException {
    Memo memo =
        shared.memory().isEmpty() ? null : shared.memory().get().recall(request()).orElse(null);
    if (memo == null) {
      return;
    }
    for (Map.Entry<String, byte[]> type : memo.supplied().entrySet()) {
      if (!Arrays.equals(type.getValue(), classFile(type.getKey()))) {
        return;
      }
    }
    Course course = courseOf(memo.study());
    if (memo.winner().isPresent()) {
      course.enter(new Version(memo.winner().get()));
      course.race().favourVersions(System.nanoTime() + WARM_UP);
    }
    judged.addAll(memo.request().judged());
    complete = memo.complete();
    remembered = true;
    site.begin(course);
  }

  private byte[] classFile(String name) {
    byte[] classFile = shared.classFiles().read(site.place().loader().get(), name);
    supplied.put(name, classFile);
    return classFile;
  }

  private Course courseOf(Message.Study study) throws ReflectiveOperationException {
    Fields fields = new Fields(study.fetches(), site.place().loader().get(), shared.access());
    return new Course(
        study,
        fields,
        shared.crew(),
        shared.allowance(),
        shared.checks(),
        shared.options().rehearse());
  }

  /** Takes the next step, if one is due. */
  void attend() throws ReflectiveOperationException {
    disownIfWrong();
    if (site.leftAlone() != null) {
      return;
    }
    if (!requested && site.isHot() && (!complete || hasGuessedWrong())) {
      if (!remembered) {
        // By now more of its classes are initialized.
        recall();
      }
      if (!complete || hasGuessedWrong()) {
        requested = true;
        complete = false;
        ask(request());
      }
    }
    Course course = site.course();
    double[] sample = course == null || !studied ? null : course.takeSample();
    if (sample != null) {
      ask(new Message.Sample(site.id(), sample));
    }
    askForMore();
    String gone = shared.scheduler().gone();
    if (requested
        && (gone != null
            || (unanswered == 0 && (course == null || !studied || !course.isObserving())))) {
      complete = gone == null;
      conclude(course, unanswered > 0 && gone != null ? gone : refusal);
    }
  }

  /** After a version has differed from the original, nothing of this nest is used or kept. */
  synchronized void disownIfWrong() {
    Course course = site.course();
    Verifier.Failure failure = course == null ? null : course.failure();
    if (course == null || failure == null || disowned) {
      return;
    }
    disowned = true;
    site.leaveAlone("a version differed from the original");
    if (shared.memory().isPresent()) {
      shared.memory().get().forget(request());
    }
    for (Entrant entrant : course.entrants()) {
      if (entrant.trust().hasRunUnchecked()) {
        shared
            .log()
            .warning(
                "the results of this run may be wrong: versions of "
                    + site.place().title()
                    + " had been in use when one failed a check; "
                    + failure.fault().phrase(),
                "wrong-version");
        return;
      }
    }
  }

  /** If a version never runs, neither would the others that rest on the same tests. */
  private void askForMore() {
    for (Iterator<Entrant> each = untried.iterator(); each.hasNext(); ) {
      Entrant entrant = each.next();
      if (entrant.chunks() > 0
          || entrant.misses(Miss.OUTSIDE_MODEL) > 0
          || shared.options().rehearse()) {
        shared
            .scheduler()
            .send(new Message.More(site.id(), requireNonNull(entrant.version()).offer().name()));
        each.remove();
      }
    }
  }

  private boolean hasGuessedWrong() {
    Course course = site.course();
    return course != null
        && course.entrants().size() > 1
        && course.entrants().get(1).misses(Miss.WRONG_GUESS) > 0;
  }

  private void ask(Message question) {
    unanswered++;
    shared.scheduler().send(question);
  }

  private void conclude(@Nullable Course course, String reason) {
    if (course == null || course.entrants().size() == 1) {
      site.leaveAlone(judged.isEmpty() ? reason : "no version beat the original");
    }
    site.release();
  }

  void receive(Message answer) throws ReflectiveOperationException {
    shared
        .log()
        .debug(
            site.place().title() + ":" + site.place().line() + " got",
            answer instanceof Message.End end
                ? "the end " + end.reason()
                : answer.getClass().getSimpleName());
    Course course = site.course();
    if (answer instanceof Message.Need need) {
      shared.scheduler().send(new Message.Supply(site.id(), classFile(need.name())));
    } else if (answer instanceof Message.Study study) {
      studied = true;
      site.begin(course == null ? courseOf(study) : course);
    } else if (answer instanceof Message.Offer offer && course != null) {
      untried.add(course.enter(new Version(offer)));
    } else if (answer instanceof Message.End end) {
      unanswered--;
      refusal = refusal.isEmpty() ? end.reason() : refusal;
    }
  }

  /** Empty if the race has not shown anything yet. */
  Optional<Memo> memo() {
    Course course = site.course();
    if (course == null || course.failure() != null) {
      return Optional.empty();
    }
    Entrant leader = course.leader();
    Version winner = leader.version();
    if (Double.isInfinite(leader.cost()) || (winner != null && !leader.trust().isEarned())) {
      return Optional.empty();
    }
    boolean allJudged = complete;
    for (Entrant entrant : course.entrants()) {
      Version version = entrant.version();
      if (version != null) {
        boolean settled = entrant.isJudged() || version.equals(winner);
        allJudged &= settled;
        if (settled) {
          judged.add(version.offer().name());
        } else {
          judged.remove(version.offer().name());
        }
      }
    }
    return Optional.of(
        new Memo(
            request(),
            supplied,
            course.study(),
            winner == null ? Optional.empty() : Optional.of(winner.offer()),
            allJudged));
  }
}
