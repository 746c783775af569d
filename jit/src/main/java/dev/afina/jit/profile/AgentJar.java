package dev.afina.jit.profile;

import java.nio.file.Path;

/** Afina's agent, as an option of the JVM. */
public record AgentJar(Path file) {

  public static final String NAME = "afina-agent.jar";

  /** Each of {@code settings} is {@code name=value}. */
  public String option(String... settings) {
    return "-javaagent:" + file + "=" + String.join(";", settings);
  }
}
