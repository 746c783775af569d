package dev.afina.exec.trial;

import java.util.List;

/** What is added to the user's calls of the compiler. */
public record CompilerSettings(BuildMode mode, List<String> linkFlags) {
  public static final CompilerSettings USERS = new CompilerSettings(BuildMode.PLAIN, List.of());

  public CompilerSettings {
    linkFlags = List.copyOf(linkFlags);
  }
}
