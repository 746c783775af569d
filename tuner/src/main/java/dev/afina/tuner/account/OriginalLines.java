package dev.afina.tuner.account;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.afina.exec.profile.Frame;
import dev.afina.exec.profile.Profile;
import dev.afina.exec.profile.Sample;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Leads from the lines of tuned sources back to the original's, so that two profiles compare. */
final class OriginalLines {
  private final Map<String, List<AbstractDelta<String>>> changes = new HashMap<>();

  /** {@code tuned} holds the text of each changed file. */
  OriginalLines(Sources sources, Map<String, String> tuned) {
    tuned.forEach((file, text) ->
        sources
            .linesOf(file)
            .ifPresent(original ->
                changes.put(file, DiffUtils.diff(original, text.lines().toList()).getDeltas())));
  }

  List<Sample> samplesOf(Profile profile) {
    return profile.samples().stream()
        .map(
            it -> new Sample(it.category(), it.stack().stream().map(this::of).toList(), it.share()))
        .toList();
  }

  /** New code counts for the first line that it replaces, or else for the one that it precedes. */
  private Frame of(Frame frame) {
    int line = frame.line();
    for (AbstractDelta<String> change : changes.getOrDefault(frame.file(), List.of())) {
      int offset = frame.line() - 1 - change.getTarget().getPosition();
      if (offset >= 0) {
        int beyond = offset - change.getTarget().size();
        int first = change.getSource().getPosition() + 1;
        line = beyond < 0 ? first : first + change.getSource().size() + beyond;
      }
    }
    return new Frame(frame.procedure(), frame.file(), line);
  }
}
