package dev.afina.source.c.names;

import dev.afina.source.c.parse.ParsedFile;

/** A parsed file, with what is known of its names. */
public record FileFacts(
    ParsedFile file, Declarations declarations, Usage usage, Functions functions) {
  public static FileFacts of(ParsedFile file) {
    Declarations declarations = new Declarations(file.tree());
    return new FileFacts(
        file, declarations, new Usage(file, declarations), new Functions(file, declarations));
  }
}
