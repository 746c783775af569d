package dev.afina.cli.lsp;

import static java.util.Comparator.comparing;

import dev.afina.exec.BadInput;
import dev.afina.ir.Refusal;
import dev.afina.refactor.Advice;
import dev.afina.refactor.Parallelize;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.source.LoopRefactorer;
import dev.afina.refactor.source.Refactored;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionDisabled;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.SnippetTextEdit;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.CancelChecker;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Tries each refactoring on a loop, and presents the outcomes as code actions. */
record Actions(Menu menu, LoopReader reader, Editor editor, Setup setup) {
  static final String KIND = CodeActionKind.RefactorRewrite;

  /** Whether a request for {@code only} some kinds of action includes these. */
  static boolean areAmong(@Nullable List<String> only) {
    return only == null
        || only.isEmpty()
        || only.stream().anyMatch(kind -> kind.isEmpty() || (KIND + ".").startsWith(kind + "."));
  }

  /** The legal actions, and then the disabled ones. */
  List<CodeAction> on(OpenLoop loop, CancelChecker request) {
    List<CodeAction> actions = new ArrayList<>();
    try (LoopRefactorer refactorer = loop.refactorer()) {
      List<Refactoring> advised = advised(refactorer);
      for (Refactoring refactoring : menu.startingWith(advised)) {
        request.checkCanceled();
        CodeAction action = new CodeAction(refactoring.title());
        action.setKind(KIND);
        try {
          enable(action, refactoring, refactorer.apply(refactoring), loop);
          action.setIsPreferred(advised.contains(refactoring));
        } catch (Refusal refusal) {
          disable(action, loop.describe(refusal.reason()));
        } catch (IOException | RuntimeException | StackOverflowError failure) {
          disable(action, setup.explain(failure));
        }
        actions.add(action);
      }
    }
    actions.sort(comparing(action -> action.getDisabled() != null));
    return actions;
  }

  /** The edit of the action that has this {@code title}, which is proved afresh. */
  WorkspaceEdit editOf(String title, OpenLoop loop) throws IOException {
    try (LoopRefactorer refactorer = loop.refactorer()) {
      Refactoring chosen =
          menu.startingWith(advised(refactorer)).stream()
              .filter(refactoring -> refactoring.title().equals(title))
              .findFirst()
              .orElseThrow(() -> new BadInput("no-action", "this loop has no action " + title));
      return edit(chosen, refactorer.apply(chosen), loop);
    }
  }

  private static List<Refactoring> advised(LoopRefactorer refactorer) {
    return refactorer.advice().stream().<Refactoring>map(Advice::remedy).toList();
  }

  private void enable(
      CodeAction action, Refactoring refactoring, Refactored refactored, OpenLoop loop)
      throws IOException {
    if (editor.resolvesEdits()) {
      Buffer buffer = loop.buffer();
      action.setData(new Data(buffer.uri(), buffer.version(), loop.cursor(), action.getTitle()));
    } else {
      action.setEdit(edit(refactoring, refactored, loop));
    }
  }

  private void disable(CodeAction action, String reason) {
    action.setDisabled(new CodeActionDisabled(reason));
    // Such an editor lists the action like any other, and a title is all that it shows.
    if (!editor.showsDisabled()) {
      action.setTitle(
          action.getTitle() + " (refused: " + reason.replaceAll("\\s*\\n\\s*", " ") + ")");
    }
  }

  private WorkspaceEdit edit(Refactoring refactoring, Refactored refactored, OpenLoop loop)
      throws IOException {
    if (refactoring instanceof Parallelize && !loop.compilation().hasOpenMp()) {
      OpenLoop threaded = reader.withOpenMp(loop);
      try (LoopRefactorer refactorer = threaded.refactorer()) {
        return edit(refactoring, refactorer.apply(refactoring), threaded);
      }
    }
    Buffer buffer = loop.buffer();
    List<TextEdit> edits = loop.editsOf(refactored);
    if (!editor.checksVersions()) {
      return new WorkspaceEdit(Map.of(buffer.uri(), edits));
    }
    TextDocumentEdit versioned =
        new TextDocumentEdit(
            new VersionedTextDocumentIdentifier(buffer.uri(), buffer.version()),
            edits.stream().map(Either::<TextEdit, SnippetTextEdit>forLeft).toList());
    return new WorkspaceEdit(List.of(Either.forLeft(versioned)));
  }

  /** Identifies an action whose edit is resolved later, so that the server keeps no state. */
  record Data(String uri, int version, Position cursor, String title) {}
}
