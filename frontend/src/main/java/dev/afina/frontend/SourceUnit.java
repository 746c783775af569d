package dev.afina.frontend;

import dev.afina.frontend.text.SourceFile;
import dev.afina.transform.program.Outline;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a front end found in a file.
 *
 * @param sites the outermost loops, in order
 * @param usesOpenMp whether the author wrote OpenMP directives in it
 * @param runs finds the blocks that hold a loop or a call, outer ones first
 * @param outline finds what it does with global names; empty if some of it cannot be read
 * @param procedures lists them in order, whatever filter the file was read with
 */
public record SourceUnit(
    SourceFile file,
    Compilation compilation,
    List<Site> sites,
    boolean usesOpenMp,
    EditableLoops editableLoops,
    Supplier<List<StatementRun>> runs,
    Supplier<Optional<Outline>> outline,
    Supplier<List<Procedure>> procedures) {
  public SourceUnit {
    sites = List.copyOf(sites);
  }
}
