package dev.afina.frontend.cxx.read;

import dev.afina.frontend.c.parse.CompilerInfo;
import dev.afina.frontend.cxx.clang.TranslationUnit;
import dev.afina.frontend.cxx.source.BuildConditions;
import dev.afina.frontend.cxx.source.LocalUses;
import dev.afina.frontend.cxx.source.Pragmas;
import dev.afina.frontend.cxx.source.UserFiles;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** What all nests of one file share. */
public record FileFacts(
    UserFiles files,
    CompilerInfo compiler,
    BuildConditions conditions,
    LocalUses uses,
    Pragmas pragmas,
    Set<String> takenNames,
    boolean readsErrno) {

  public static FileFacts of(TranslationUnit unit, CompilerInfo compiler) {
    UserFiles files = new UserFiles(unit);
    BuildConditions conditions = new BuildConditions(files, compiler);
    LocalUses uses = new LocalUses();
    Set<String> taken =
        files.words().map(word -> word.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
    return new FileFacts(
        files,
        compiler,
        conditions,
        uses,
        new Pragmas(files, conditions, uses, compiler),
        taken,
        taken.contains("errno"));
  }
}
