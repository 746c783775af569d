package dev.afina.frontend;

import dev.afina.frontend.text.SourceFile;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a front end found in a file.
 *
 * @param sites the outermost loops, in order
 * @param usesOpenMp whether the author wrote OpenMP directives in it
 * @param runs finds the blocks that hold a loop or a call, outer ones first
 */
public record SourceUnit(
    SourceFile file,
    Compilation compilation,
    List<Site> sites,
    boolean usesOpenMp,
    EditableLoops editableLoops,
    Supplier<List<StatementRun>> runs) {
  public SourceUnit {
    sites = List.copyOf(sites);
  }
}
