package dev.afina.loops.differential;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.Edit;
import dev.afina.frontend.text.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One kernel's part of a file that the real front end has read. */
record Excerpt(SourceUnit unit, int start, int end) {
  /**
   * Writes {@code kernels} into a file in {@code folder}, and reads it in the first configuration.
   */
  static List<Excerpt> read(TranslationUnit kernels, Path folder) throws IOException {
    Dialect dialect = kernels.dialect();
    SourceFile file = new SourceFile(kernels.writeInto(folder), kernels.text());
    Compilation compilation =
        new Compilation(
                List.of(dialect.compiler()), kernels.flags(Configuration.FIRST), folder, List.of())
            .withOpenMp();
    SourceUnit unit = dialect.frontEnd().read(file, compilation);
    List<Excerpt> excerpts = new ArrayList<>();
    int start = dialect.prelude().length();
    for (Listing kernel : kernels.listings()) {
      excerpts.add(new Excerpt(unit, start, start + kernel.text().length()));
      start += kernel.text().length();
    }
    return excerpts;
  }

  Path folder() {
    return unit.file().path().getParent();
  }

  String text() {
    return edited(List.of());
  }

  /** The kernel's outermost loops. */
  List<Site> sites() {
    int lastLine = lineOf(unit.file().origin(end - 1).line());
    return unit.sites().stream()
        .filter(site -> lineOf(site) >= 1 && lineOf(site) <= lastLine)
        .toList();
  }

  List<String> linesOf(Site site) {
    return text().lines().toList().subList(lineOf(site) - 1, lineOf(site.lastLine()));
  }

  /** Counted from the kernel's own first line. */
  int lineOf(Site site) {
    return lineOf(site.origin().line());
  }

  private int lineOf(int lineInFile) {
    return lineInFile - unit.file().origin(start).line() + 1;
  }

  String edited(List<Edit> edits) {
    String edited = unit.file().edited(edits);
    return edited.substring(start, edited.length() - (unit.file().text().length() - end));
  }
}
