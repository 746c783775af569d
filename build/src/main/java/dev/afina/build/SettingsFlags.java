package dev.afina.build;

import dev.afina.exec.Resource;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.Pgo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Spells {@link CompilerSettings} for the compilers, in a trial as in the user's own build.
 *
 * @param root the folder from which gcc names each object's counts, so that it may move
 * @param hugePages a copy of {@link #HUGE_PAGES}
 */
record SettingsFlags(Path root, Path hugePages) {
  static final Resource HUGE_PAGES = new Resource(SettingsFlags.class, "huge-pages.c");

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
    if (pgo.phase() == Pgo.Phase.USE) {
      // Without partial training, gcc would make slow code of all that this workload never runs.
      flags.addAll(
          pgo.format() == Pgo.Format.GCOV
              ? List.of(
                  "-fprofile-correction", "-fprofile-partial-training", "-Wno-missing-profile")
              : List.of("-Wno-backend-plugin"));
    }
    return flags;
  }
}
