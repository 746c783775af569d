package dev.afina.jit.tune;

import static java.util.Objects.requireNonNull;

import dev.afina.jit.archive.Archiver;
import dev.afina.jit.jvm.Archive;
import dev.afina.jit.jvm.Setup;
import dev.afina.jit.search.Axis;
import dev.afina.jit.search.Choice;
import dev.afina.jit.search.Combination;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns candidates into setups, and makes each archive that they need just once. */
final class ArchiveCache {
  private final Archiver archiver;
  private final Map<List<Choice>, Optional<Archive>> archives = new HashMap<>();

  ArchiveCache(Archiver archiver) {
    this.archiver = archiver;
  }

  /** Whether {@link #of} would return without running the program. */
  boolean isReady(Combination candidate) {
    return candidate.on(Axis.ARCHIVE).isEmpty() || archives.containsKey(shaping(candidate));
  }

  /** Empty if the candidate wants an archive that cannot be made. */
  Optional<Setup> of(Combination candidate) throws IOException {
    if (candidate.on(Axis.ARCHIVE).isEmpty()) {
      return Optional.of(candidate.setup(Optional.empty()));
    }
    List<Choice> shaping = shaping(candidate);
    if (!archives.containsKey(shaping)) {
      List<String> flags =
          shaping.stream()
              .flatMap(choice ->
                  Stream.concat(choice.flags().stream(), choice.recordingFlags().stream()))
              .toList();
      archives.put(
          shaping,
          archiver.make(
              new Setup(flags, Optional.empty(), candidate.setup(Optional.empty()).plans())));
    }
    return requireNonNull(archives.get(shaping)).map(it -> candidate.setup(Optional.of(it)));
  }

  /** What to give up when the candidate's archive cannot be made. */
  List<Choice> conflictingChoices(Combination candidate) {
    boolean othersWork = archives.values().stream().anyMatch(Optional::isPresent);
    List<Choice> shaping = shaping(candidate);
    return othersWork && !shaping.isEmpty()
        ? shaping
        : candidate.on(Axis.ARCHIVE).stream().toList();
  }

  /**
   * The choices that an archive must be made under. One that was recorded under a plan sends each
   * method straight to the tier at which the plan left it.
   */
  private List<Choice> shaping(Combination candidate) {
    return candidate.choices().stream()
        .filter(choice ->
            choice.axis() == Axis.HEADERS || (archiver.keepsProfiles() && choice.shapesProfiles()))
        .toList();
  }

  boolean keepsProfiles() {
    return archiver.keepsProfiles();
  }
}
