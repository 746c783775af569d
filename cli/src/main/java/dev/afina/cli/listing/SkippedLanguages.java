package dev.afina.cli.listing;

import dev.afina.loops.locate.OtherLanguage;
import dev.afina.loops.survey.FileReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Groups the files that no front end reads by their language. */
final class SkippedLanguages {
  private final Map<OtherLanguage, List<Path>> files = new EnumMap<>(OtherLanguage.class);

  void add(FileReport.Unsupported file) {
    files.computeIfAbsent(file.language(), _ -> new ArrayList<>()).add(file.name());
  }

  boolean isEmpty() {
    return files.isEmpty();
  }

  /** Gives {@code action} the message and the files of each language. */
  void forEach(BiConsumer<String, List<Path>> action) {
    files.forEach((language, names) ->
        action.accept(FileReport.Unsupported.message(language, names.size()), names));
  }
}
