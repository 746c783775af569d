package dev.afina.build;

import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.Pgo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Spells {@link CompilerSettings} for the compilers, in a trial as in the user's own build.
 *
 * @param root the folder from which gcc names each object's counts, so that it may move
 * @param hugePages a copy of {@link CompilerSettings#HUGE_PAGES}
 */
record SettingsFlags(Path root, Path hugePages) {

  AddedFlags of(CompilerSettings settings) {
    Pgo pgo = settings.pgo();
    List<String> guiding = pgo == null ? List.of() : guiding(pgo);
    List<String> link = new ArrayList<>(settings.linkFlags());
    if (settings.hugeStaticData()) {
      link.add(hugePages.toString());
    }
    return new AddedFlags(settings.compilers(), List.of(), settings.flags(), link)
        .plus(_ -> guiding, List.of());
  }

  private List<String> guiding(Pgo pgo) {
    String phase =
        (pgo.phase() == Pgo.Phase.GENERATE ? "-fprofile-generate=" : "-fprofile-use=")
            + pgo.folder();
    List<String> flags = new ArrayList<>(List.of(phase));
    if (pgo.format() == Pgo.Format.GCOV) {
      flags.add("-fprofile-prefix-path=" + root);
    }
    // Both compilers would know a static function by the path of its source, which may move.
    flags.addAll(
        pgo.format() == Pgo.Format.GCOV
            ? List.of("--param=profile-func-internal-id=1")
            : List.of(
                "-mllvm",
                "-static-func-full-module-prefix=false",
                "-Wno-unused-command-line-argument"));
    if (pgo.phase() == Pgo.Phase.USE) {
      // Without partial training, gcc would make slow code of all that this workload never runs.
      // It takes another path of a source for a mismatch, and uses the counts all the same.
      flags.addAll(
          pgo.format() == Pgo.Format.GCOV
              ? List.of(
                  "-fprofile-correction",
                  "-fprofile-partial-training",
                  "-Wno-missing-profile",
                  "-Wno-coverage-mismatch")
              : List.of("-Wno-backend-plugin"));
    }
    return flags;
  }
}
