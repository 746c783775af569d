package dev.afina.jit.tune;

import dev.afina.jit.jvm.JavaCommand;
import dev.afina.jit.learn.Model;
import dev.afina.jit.profile.AgentJar;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * What the user asks to have tuned.
 *
 * @param out the folder for results, as an absolute path
 * @param model predicts one of the plans that are raced
 */
public record JvmRequest(
    JavaCommand command,
    Path out,
    Optional<Duration> budget,
    Model model,
    AgentJar agent,
    Map<String, String> environment) {}
