package dev.afina.cli.lsp;

/** What answers requests between {@code initialize} and {@code shutdown}. */
record Session(LoopReader reader, Actions actions, Hovers hovers) {
  static Session with(Editor editor, Menu menu, Setup setup) {
    LoopReader reader = new LoopReader(setup, editor.workspace());
    return new Session(reader, new Actions(menu, reader, editor, setup), new Hovers(editor, setup));
  }
}
