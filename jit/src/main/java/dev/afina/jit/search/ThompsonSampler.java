package dev.afina.jit.search;

import dev.afina.jit.search.Effects.Timing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/** Says which candidate to time next, and keeps out the choices that have proved harmful. */
public final class ThompsonSampler {
  private final List<Choice> choices = new ArrayList<>();
  private final List<Timing> timings = new ArrayList<>();
  private final Set<Choice> sound = new HashSet<>();
  private final Set<Choice> banned = new HashSet<>();
  private final Deque<Combination> due = new ArrayDeque<>();
  private final Random random = new Random(0);
  private Effects effects;

  /** There is at least one choice on the {@code menu}. */
  public ThompsonSampler(List<Choice> menu, Timing original) {
    choices.addAll(menu);
    timings.add(original);
    effects = new Effects(choices, timings);
  }

  /** A new choice, which is first timed beside the best of the others. */
  public void add(Choice choice) {
    List<Choice> rest = new ArrayList<>(best().only(it -> it.axis() != choice.axis()).choices());
    rest.add(choice);
    choices.add(choice);
    effects = new Effects(choices, timings);
    due.add(new Combination(rest));
  }

  /** Has the choices with these {@code ids} timed first, as far as they are open here. */
  public void resumeFrom(List<String> ids) {
    due.add(new Combination(choices.stream().filter(choice -> ids.contains(choice.id())).toList()));
  }

  public Combination next() {
    Combination next = due.isEmpty() ? effects.draw(this::isOpen, random) : due.remove();
    return next.only(this::isOpen);
  }

  /** The run ended well, or was stopped for being slow. */
  public void record(Timing timing, boolean checked) {
    timings.add(timing);
    if (checked) {
      sound.addAll(timing.candidate().choices());
    }
    effects = new Effects(choices, timings);
  }

  /**
   * The candidate changed what the program does. If several of its choices may be the cause, each
   * is tried alone.
   *
   * @return the choices that are now out for good
   */
  public List<Choice> recordFault(Combination candidate) {
    List<Choice> suspects = candidate.only(choice -> !sound.contains(choice)).choices();
    if (suspects.size() > 1) {
      suspects.forEach(suspect -> due.addFirst(new Combination(List.of(suspect))));
      return List.of();
    }
    // Choices that each did well before and now fail together cannot be trusted.
    List<Choice> faulty = suspects.isEmpty() ? candidate.choices() : suspects;
    banned.addAll(faulty);
    return faulty;
  }

  public void ban(Choice choice) {
    banned.add(choice);
  }

  /** Leaves an axis as the best candidate has it. */
  public void settle(Axis axis) {
    Optional<Choice> kept = best().on(axis);
    choices.stream()
        .filter(choice -> choice.axis() == axis && !kept.equals(Optional.of(choice)))
        .forEach(banned::add);
  }

  private boolean isOpen(Choice choice) {
    return !banned.contains(choice);
  }

  /** Of the choices that have run, and have left the output as it was. */
  public Combination best() {
    return effects.best(choice -> isOpen(choice) && sound.contains(choice));
  }

  public Effects effects() {
    return effects;
  }

  public int runCount() {
    return timings.size();
  }

  /** Those that have been in a run. */
  public List<Choice> tried() {
    return timings.stream().flatMap(run -> run.candidate().choices().stream()).distinct().toList();
  }
}
