package dev.afina.frontend;

import dev.afina.frontend.text.SourceFile;
import java.util.List;

/**
 * What a front end found in a file.
 *
 * @param sites the outermost loops, in order
 * @param usesOpenMp whether the author wrote OpenMP directives in it
 */
public record SourceUnit(
    SourceFile file,
    Compilation compilation,
    List<Site> sites,
    boolean usesOpenMp,
    EditableLoops editableLoops) {
  public SourceUnit {
    sites = List.copyOf(sites);
  }
}
