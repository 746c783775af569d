package dev.afina.cli;

import dev.afina.cli.terminal.Terminal;
import dev.afina.nest.Reason;
import dev.afina.source.NestSurvey;
import dev.afina.source.read.Site;
import java.util.List;

/** Prints each nest as it is found, for people. */
final class TextListing implements NestListing {
  private final Terminal terminal;
  private int nests;
  private int modelled;

  TextListing(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void add(NestSurvey.Entry<List<String>> nest) {
    nests++;
    switch (nest) {
      case NestSurvey.Modelled<List<String>> found -> {
        modelled++;
        heading(nest.site(), "modelled");
        found.result().forEach(finding -> terminal.result("  " + finding));
      }
      case NestSurvey.OutOfReach<List<String>> unreached -> {
        Reason reason = unreached.reason();
        heading(nest.site(), "not modelled");
        terminal.result(
            "  line %d: %s [%s]".formatted(reason.origin().line(), reason.message(), reason.id()));
      }
    }
  }

  private void heading(Site site, String verdict) {
    terminal.result("%s: depth %d, %s".formatted(site.origin(), site.depth(), verdict));
  }

  @Override
  public void finish() {
    terminal.result(
        nests == 0
            ? "No loops found."
            : "Modelled %d of %d %s.".formatted(modelled, nests, nests == 1 ? "nest" : "nests"));
  }
}
