package dev.afina.source.differential;

import dev.afina.source.read.Compilation;
import dev.afina.source.read.Site;
import dev.afina.source.text.Edit;
import dev.afina.source.text.Marker;
import dev.afina.source.text.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a file of kernels with the real front end, and rewrites them one at a time. */
final class Rewriter {
  private final Dialect dialect;
  private final SourceFile file;
  private final List<Site> sites;

  Rewriter(Dialect dialect, List<Kernel> kernels, Path folder) throws IOException {
    this.dialect = dialect;
    String text =
        dialect.prelude() + String.join("", kernels.stream().map(dialect::print).toList());
    file = new SourceFile(Files.writeString(folder.resolve(dialect.fileName()), text), text);
    Compilation compilation =
        new Compilation(List.of(dialect.compiler()), List.of("-fopenmp"), folder, List.of());
    sites = dialect.frontEnd().read(file, compilation).sites();
    if (sites.size() != kernels.size()) {
      throw new IllegalStateException(
          "found %d nests in %d kernels".formatted(sites.size(), kernels.size()));
    }
  }

  /**
   * Rewrites the kernel at {@code position} in the file, in a way that follows from its seed alone.
   */
  Specimen rewrite(Kernel kernel, int position) {
    Dice dice = new Dice(~kernel.seed());
    List<VersionPicker.Pick> picks = new ArrayList<>();
    List<Edit> edits = new ArrayList<>();
    tune(sites.get(position), dice, picks, edits);

    String before = dialect.print(kernel);
    int start = file.text().indexOf(before);
    int following = file.text().length() - start - before.length();
    String edited = file.edited(edits);
    String after = edited.substring(start, edited.length() - following);
    return new Specimen(kernel, before, watchOriginals(after), picks);
  }

  /** Tunes the nest, or else those inside it. Now and then it goes inside without trying. */
  private static void tune(Site site, Dice dice, List<VersionPicker.Pick> picks, List<Edit> edits) {
    if (site instanceof Site.Read read && (site.inner().isEmpty() || dice.chance(92))) {
      VersionPicker picker = new VersionPicker(dice);
      Optional<VersionPicker.Pick> pick = picker.pick(read.nest());
      if (pick.isPresent()) {
        picks.add(pick.get());
        edits.add(read.writer().tuned(pick.get().version(), picker.directives()));
        return;
      }
    }
    site.inner().forEach(inner -> tune(inner, dice, picks, edits));
  }

  /** A tuned nest whose condition never holds would pass unnoticed without this. */
  private String watchOriginals(String source) {
    StringBuilder watched = new StringBuilder();
    for (String line : source.lines().toList()) {
      watched.append(line).append('\n');
      if (line.contains(Marker.ORIGINAL.text())) {
        watched.append(dialect.originalRan());
      }
    }
    return watched.toString();
  }
}
