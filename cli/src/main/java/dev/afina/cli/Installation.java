package dev.afina.cli;

import dev.afina.exec.BadInput;
import dev.afina.jit.profile.AgentJar;
import java.nio.file.Files;
import java.nio.file.Path;

/** Afina's other parts. The launcher says where they are. */
final class Installation {
  private Installation() {}

  static AgentJar agent() {
    return new AgentJar(part("agent"));
  }

  static Path launcher() {
    return part("launcher");
  }

  private static Path part(String name) {
    Path file = Path.of(System.getProperty("afina." + name, ""));
    if (!Files.isRegularFile(file)) {
      throw new BadInput(
          "missing-tool", "Afina's " + name + " is missing; start Afina by its launcher");
    }
    return file.toAbsolutePath().normalize();
  }
}
