package dev.afina.layout.tune;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.exec.BadInput;
import dev.afina.exec.Digest;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.trial.Configuration;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.deploy.AccessRights;
import dev.afina.layout.profile.Profile;
import dev.afina.layout.profile.YamlProfile;
import dev.afina.tuner.Delivery;
import dev.afina.tuner.Tuning;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The profile and the options of BOLT from which a winner's layout can be made again. */
public record StoredLayout() implements Delivery {
  private static final Path RECIPE = Path.of("layout.json");
  private static final Path PROFILE = Path.of("layout.yaml");
  private static final int FORMAT = 1;
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The contents of layout.json. The digest is of the executable as the linker left it. */
  record Contents(int format, String linked, List<String> options) {}

  /** Leaves both files beside {@code laidOut}, which BOLT has made of {@code linked}. */
  public static void keepBeside(Path laidOut, Path linked, Profile profile, List<String> options)
      throws IOException {
    YamlProfile.of(profile).write(beside(laidOut, PROFILE));
    JSON.writerWithDefaultPrettyPrinter()
        .writeValue(
            beside(laidOut, RECIPE).toFile(),
            new Contents(FORMAT, Digest.of(linked).hex(), options));
  }

  private static Path beside(Path laidOut, Path name) {
    return Path.of(laidOut + "." + name);
  }

  @Override
  public List<Path> names() {
    return List.of(RECIPE, PROFILE);
  }

  /** A program that Afina cannot build has neither file. */
  @Override
  public void write(Configuration winner, Path staging, Path out) throws IOException {
    for (Path name : names()) {
      Path kept = beside(Path.of(Objects.requireNonNull(winner.executable())), name);
      if (Files.exists(kept)) {
        Files.copy(kept, staging.resolve(name));
      }
    }
  }

  @Override
  public Optional<String> command(Path first) {
    return Optional.empty();
  }

  /**
   * Replaces {@code program}, which has just been linked, with its layout. Returns whether that is
   * the very file that was verified. It is not if the build has put in another path or date.
   */
  public static boolean install(
      OutFolder out, Path program, Supervisor supervisor, Map<String, String> environment)
      throws IOException {
    Path file = out.requireIntact(RECIPE);
    JsonNode stored = JSON.readTree(Files.readAllBytes(file));
    if (stored.path("format").asInt() != FORMAT) {
      throw new BadInput(
          "other-format",
          "%s has format %s, and this Afina reads format %d"
              .formatted(file, stored.path("format"), FORMAT));
    }
    Contents recipe = JSON.treeToValue(stored, Contents.class);
    Path shipped = Tuning.shippedName(program);
    boolean verified = Digest.of(program).hex().equals(recipe.linked()) && out.isIntact(shipped);
    Path laidOut =
        verified
            ? out.pathOf(shipped)
            : Bolt.of(program, supervisor, environment)
                .optimize(
                    YamlProfile.read(out.requireIntact(PROFILE)).toProfile(), recipe.options());
    AccessRights.of(program).install(laidOut, program);
    return verified;
  }
}
