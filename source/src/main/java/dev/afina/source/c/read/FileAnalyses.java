package dev.afina.source.c.read;

import dev.afina.source.c.config.BuildTests;
import dev.afina.source.c.names.FileFacts;
import dev.afina.source.c.names.LiveVariables;
import dev.afina.source.c.parse.ParsedFile;
import dev.afina.source.c.pragma.Pragmas;

/** What is worked out once for a file, and serves all its nests. */
record FileAnalyses(
    FileFacts facts, Pragmas pragmas, LiveVariables liveVariables, BuildTests buildTests) {
  static FileAnalyses of(ParsedFile file) {
    FileFacts facts = FileFacts.of(file);
    Pragmas pragmas = new Pragmas(file);
    return new FileAnalyses(
        facts, pragmas, new LiveVariables(facts, pragmas::governs), new BuildTests(facts));
  }
}
