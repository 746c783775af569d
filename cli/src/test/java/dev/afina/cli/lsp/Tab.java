package dev.afina.cli.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.refactor.Refactoring;
import java.util.List;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;

/** A buffer of the {@link Client}. */
final class Tab {
  private final TextDocumentService service;
  private final String uri;
  private String text;
  private int version = 1;

  Tab(TextDocumentService service, String uri, String text) {
    this.service = service;
    this.uri = uri;
    this.text = text;
    service.didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(uri, "", version, text)));
  }

  String text() {
    return text;
  }

  /** Types {@code replacement} over the first {@code target}. */
  void replace(String target, String replacement) {
    int start = text.indexOf(target);
    change(new Range(position(start), position(start + target.length())), replacement);
  }

  void replaceAll(String replacement) {
    text = replacement;
    send(new TextDocumentContentChangeEvent(replacement));
  }

  void close() {
    service.didClose(new DidCloseTextDocumentParams(new TextDocumentIdentifier(uri)));
  }

  /** The actions with the cursor on the first {@code target}. */
  List<CodeAction> actionsAt(String target, String... onlyKinds) {
    CodeActionContext context =
        new CodeActionContext(List.of(), onlyKinds.length == 0 ? null : List.of(onlyKinds));
    Position cursor = cursorAt(target);
    CodeActionParams request =
        new CodeActionParams(new TextDocumentIdentifier(uri), new Range(cursor, cursor), context);
    return Client.await(service.codeAction(request)).stream().map(Either::getRight).toList();
  }

  /** The action there for {@code refactoring}. */
  CodeAction actionAt(String target, Refactoring refactoring) {
    String title = refactoring.title();
    return actionsAt(target).stream()
        .filter(action ->
            action.getTitle().equals(title) || action.getTitle().startsWith(title + " (refused"))
        .findFirst()
        .orElseThrow();
  }

  CodeAction resolve(CodeAction action) {
    return Client.await(service.resolveCodeAction(action));
  }

  /** Empty if there is no hover. */
  String hoverAt(String target) {
    Hover hover =
        Client.await(
            service.hover(new HoverParams(new TextDocumentIdentifier(uri), cursorAt(target))));
    return hover == null ? "" : hover.getContents().getRight().getValue();
  }

  void apply(CodeAction action) {
    assertThat(action.getDisabled()).isNull();
    WorkspaceEdit edit = action.getEdit();
    List<TextEdit> edits;
    if (edit.getDocumentChanges() == null) {
      edits = edit.getChanges().get(uri);
    } else {
      TextDocumentEdit versioned = edit.getDocumentChanges().getFirst().getLeft();
      assertThat(versioned.getTextDocument().getVersion()).isEqualTo(version);
      edits = versioned.getEdits().stream().map(Either::getLeft).toList();
    }
    edits.reversed().forEach(each -> change(each.getRange(), each.getNewText()));
  }

  private void change(Range range, String replacement) {
    text =
        text.substring(0, offset(range.getStart()))
            + replacement
            + text.substring(offset(range.getEnd()));
    send(new TextDocumentContentChangeEvent(range, replacement));
  }

  private void send(TextDocumentContentChangeEvent change) {
    service.didChange(
        new DidChangeTextDocumentParams(
            new VersionedTextDocumentIdentifier(uri, ++version), List.of(change)));
  }

  private Position cursorAt(String target) {
    assertThat(text).contains(target);
    return position(text.indexOf(target));
  }

  private Position position(int offset) {
    String before = text.substring(0, offset);
    int line = (int) before.chars().filter(character -> character == '\n').count();
    return new Position(line, offset - before.lastIndexOf('\n') - 1);
  }

  private int offset(Position position) {
    int start = 0;
    for (int line = 0; line < position.getLine(); line++) {
      start = text.indexOf('\n', start) + 1;
    }
    return start + position.getCharacter();
  }
}
