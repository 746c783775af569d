package dev.afina.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import dev.afina.cli.terminal.Terminal;
import dev.afina.source.NestSurvey;
import dev.afina.source.read.Site;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;

/** Prints all nests at the end, so that an error never leaves half a JSON list. */
final class JsonListing implements NestListing {
  private final Terminal terminal;
  private final StringWriter text = new StringWriter();
  private final JsonGenerator json;

  JsonListing(Terminal terminal) throws IOException {
    this.terminal = terminal;
    json = new JsonFactory().createGenerator(text);
    json.setPrettyPrinter(
        new DefaultPrettyPrinter().withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE));
    json.writeStartArray();
  }

  @Override
  public void add(NestSurvey.Entry<List<String>> nest) throws IOException {
    Site site = nest.site();
    json.writeStartObject();
    json.writeStringField("file", site.origin().file());
    json.writeNumberField("line", site.origin().line());
    json.writeNumberField("depth", site.depth());
    json.writeBooleanField("modelled", nest instanceof NestSurvey.Modelled);
    if (nest instanceof NestSurvey.OutOfReach<List<String>> unreached) {
      json.writeStringField("reason", unreached.reason().message());
    }
    json.writeEndObject();
  }

  @Override
  public void finish() throws IOException {
    json.writeEndArray();
    json.close();
    terminal.result(text.toString());
  }
}
