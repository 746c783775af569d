package dev.afina.cli.listing;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.afina.cli.terminal.Terminal;
import dev.afina.loops.survey.FileReport;
import dev.afina.loops.survey.NestReport;
import dev.afina.refactor.Advice;
import java.util.List;

/** Prints all nests at the end, so that an error never leaves half a JSON list. */
public final class JsonListing implements NestListing {
  private final Terminal terminal;
  private final ArrayNode list = JsonNodeFactory.instance.arrayNode();

  public JsonListing(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void add(FileReport file) {
    if (file instanceof FileReport.Read(List<NestReport> nests)) {
      nests.forEach(this::add);
    }
  }

  private void add(NestReport nest) {
    ObjectNode object =
        list.addObject()
            .put("file", nest.origin().file())
            .put("line", nest.origin().line())
            .put("depth", nest.depth())
            .put("modelled", nest.refusal().isEmpty());
    nest.refusal()
        .ifPresent(reason -> object.put("reason", reason.message()).put("id", reason.id()));
    for (Advice advice : nest.advice()) {
      object
          .withArrayProperty("advice")
          .addObject()
          .put("id", advice.reason().id())
          .put("message", advice.reason().message())
          .put("command", NestListing.commandFor(advice));
    }
  }

  @Override
  public void finish() {
    terminal.result(NestListing.prettyPrint(list));
  }
}
