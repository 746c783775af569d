package dev.afina.cli.listing;

import dev.afina.exec.process.Shell;
import dev.afina.ir.Origin;
import dev.afina.refactor.Advice;
import dev.afina.refactor.Interchange;
import java.util.ArrayList;
import java.util.List;

/** The command that follows a piece of advice. */
final class Remedy {
  private Remedy() {}

  static String command(Advice advice) {
    Origin loop = advice.reason().origin();
    List<String> words =
        new ArrayList<>(
            List.of("afina", "refactor", advice.remedy().name(), loop.file() + ":" + loop.line()));
    if (advice.remedy() instanceof Interchange(List<String> order) && !order.isEmpty()) {
      words.addAll(List.of("--order", String.join(",", order)));
    }
    return Shell.line(words);
  }
}
