package dev.afina.cli.listing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.exec.process.Shell;
import dev.afina.ir.Origin;
import dev.afina.loops.survey.FileReport;
import dev.afina.refactor.Advice;
import dev.afina.refactor.Interchange;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** One form of the output of {@code afina loops}. */
public interface NestListing {
  void add(FileReport file);

  void finish();

  /** The command line that follows a piece of advice. */
  static String commandFor(Advice advice) {
    Origin loop = advice.reason().origin();
    List<String> words =
        new ArrayList<>(
            List.of("afina", "refactor", advice.remedy().name(), loop.file() + ":" + loop.line()));
    if (advice.remedy() instanceof Interchange(List<String> order) && !order.isEmpty()) {
      words.addAll(List.of("--order", String.join(",", order)));
    }
    return Shell.line(words);
  }

  /** JSON with one field or item to a line. */
  static String prettyPrint(JsonNode tree) {
    try {
      return new ObjectMapper()
          .writer(
              new DefaultPrettyPrinter()
                  .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE))
          .writeValueAsString(tree);
    } catch (JsonProcessingException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
