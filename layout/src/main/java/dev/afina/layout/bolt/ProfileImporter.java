package dev.afina.layout.bolt;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.BadInput;
import dev.afina.layout.profile.Fdata;
import dev.afina.layout.profile.Profile;
import dev.afina.layout.profile.YamlProfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads profiles, and refuses those of another program. BOLT itself would only warn. */
public record ProfileImporter(Bolt bolt) {
  private static final double MOST_UNKNOWN = 0.2;
  private static final double MOST_STALE_PERCENT = 50;

  /** Sums the profiles that the processes of one run have left in {@code folder}. */
  public Profile ofRunIn(Path folder) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.list(folder)) {
      files = all.sorted().toList();
    }
    if (files.isEmpty()) {
      throw new BadInput(
          "no-profile",
          "the run left no profile, since it was killed or ended by _exit or exec; let it return"
              + " from main or call exit");
    }
    return ofRun(files);
  }

  public Profile ofRun(List<Path> files) throws IOException {
    Fdata counts = Fdata.sumOf(files);
    if (counts.shareOutside(bolt.program()::has) > MOST_UNKNOWN) {
      throw foreign(files.getFirst());
    }
    Bolt.Fitted fitted = bolt.fit(counts);
    if (fitted.stalePercent() > MOST_STALE_PERCENT) {
      throw foreign(files.getFirst());
    }
    return fitted.profile();
  }

  /** In either of BOLT's formats. */
  public Profile ofFile(Path file) throws IOException {
    String text = Files.readString(file, ISO_8859_1);
    if (!text.startsWith("---")) {
      return ofRun(List.of(file));
    }
    if (!text.stripTrailing().endsWith("\n...")) {
      throw Fdata.damaged(file);
    }
    YamlProfile yaml = YamlProfile.read(file);
    Executable program = bolt.program();
    boolean sameBuild = yaml.header().buildId().equals(program.buildId());
    boolean sameName = ("/" + yaml.header().binary()).endsWith("/" + program.name());
    Map<String, Double> work = yaml.toProfile().instructions();
    double whole = work.values().stream().reduce(0.0, Double::sum);
    work.keySet().removeIf(program::has);
    if (!sameBuild
        && (!sameName || work.values().stream().reduce(0.0, Double::sum) > MOST_UNKNOWN * whole)) {
      throw foreign(file);
    }
    // BOLT knows the format by a first line that ends in LF.
    Path plain = bolt.supervisor().newFolder("import").resolve("profile.yaml");
    return bolt.fit(Files.writeString(plain, text.replace("\r\n", "\n"), ISO_8859_1)).profile();
  }

  private BadInput foreign(Path file) {
    return new BadInput(
        "foreign-profile",
        "%s is the profile of another program or build than %s; record one with `afina layout record`"
            .formatted(file, bolt.program().file()));
  }
}
