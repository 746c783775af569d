package dev.afina.cli.listing;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.afina.cli.terminal.Terminal;
import dev.afina.loops.locate.OtherLanguage;
import dev.afina.loops.survey.FileReport;
import dev.afina.loops.survey.NestReport;
import dev.afina.refactor.Advice;
import java.nio.file.Path;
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
    switch (file) {
      case FileReport.Read(List<NestReport> nests) -> nests.forEach(this::add);
      // It has all the fields of a nest, for readers that know only those.
      case FileReport.Unsupported(Path name, OtherLanguage language) ->
          list.addObject()
              .put("file", name.toString())
              .put("line", 1)
              .put("depth", 0)
              .put("modelled", false)
              .put("reason", FileReport.Unsupported.message(language, 1))
              .put("id", FileReport.Unsupported.ID)
              .put("language", language.title());
      case FileReport.Skipped _ -> {}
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
