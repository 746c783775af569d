package dev.afina.frontend.c.read;

import dev.afina.frontend.c.config.BuildTests;
import dev.afina.frontend.c.names.FileFacts;
import dev.afina.frontend.c.names.LiveVariables;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.pragma.Pragmas;

/** The analyses that run once for a file, and serve all its nests. */
record FileAnalyses(
    FileFacts facts, Pragmas pragmas, LiveVariables liveVariables, BuildTests buildTests) {
  static FileAnalyses of(ParsedFile file) {
    FileFacts facts = FileFacts.of(file);
    Pragmas pragmas = new Pragmas(file);
    return new FileAnalyses(
        facts, pragmas, new LiveVariables(facts, pragmas::governs), new BuildTests(facts));
  }
}
