package dev.afina.tuner.account;

import dev.afina.tuner.account.Account.Entry;
import dev.afina.tuner.account.Account.Note;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The top of an account, as the summary prints it. */
public final class AccountLines {
  private static final int MOST_ENTRIES = 8;
  private static final int MOST_NOTES = 2;
  private static final double LEAST_SHARE = 0.01;
  private static final String INDENT = " ".repeat(7);

  private AccountLines() {}

  public static List<String> of(Account account) {
    List<Entry> top =
        account.entries().stream()
            .filter(entry -> entry.share() >= LEAST_SHARE)
            .limit(MOST_ENTRIES)
            .toList();
    int[] percents = percents(top);
    List<String> lines = new ArrayList<>();
    lines.add("Where the original's %.3g s go:".formatted(account.before().seconds()));
    Set<String> said = new HashSet<>();
    for (int index = 0; index < top.size(); index++) {
      Entry entry = top.get(index);
      lines.add("%4d%%  %s".formatted(percents[index], heading(entry)));
      for (Note note : entry.notes().stream().limit(MOST_NOTES).toList()) {
        // Many procedures have the same calling loop, or would get the same advice.
        boolean isNew = note.place().isEmpty() || said.add(sentence(note));
        if (isNew || note.equals(entry.notes().getFirst())) {
          lines.add(INDENT + sentence(note));
        }
        if (!note.advice().isEmpty() && said.add(note.advice())) {
          lines.add(INDENT + "  " + note.advice());
        }
      }
    }
    if (percents[top.size()] > 0) {
      lines.add("%4d%%  the rest".formatted(percents[top.size()]));
    }
    return lines;
  }

  private static String heading(Entry entry) {
    return entry.name()
        + (entry.file().isEmpty() ? "" : " (" + entry.file() + ")")
        + (entry.secondsAfter() == null
            ? ""
            : ", from %.3f s to %.3f s".formatted(entry.seconds(), entry.secondsAfter()));
  }

  private static String sentence(Note note) {
    return note.place().isEmpty()
        ? note.message()
        : "%s at %s: %s".formatted(note.kind(), note.place(), note.message());
  }

  /** Of each entry and then of the rest, rounded by the largest remainder to add up to 100. */
  private static int[] percents(List<Entry> entries) {
    double[] exact = new double[entries.size() + 1];
    exact[entries.size()] = 100;
    for (int index = 0; index < entries.size(); index++) {
      exact[index] = 100 * entries.get(index).share();
      exact[entries.size()] -= exact[index];
    }
    int[] whole = IntStream.range(0, exact.length).map(index -> (int) exact[index]).toArray();
    IntStream.range(0, exact.length)
        .boxed()
        .sorted(Comparator.comparingDouble(index -> (int) exact[index] - exact[index]))
        .limit(100L - IntStream.of(whole).sum())
        .forEach(index -> whole[index]++);
    return whole;
  }
}
