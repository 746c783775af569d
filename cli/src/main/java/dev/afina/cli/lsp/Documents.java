package dev.afina.cli.lsp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;

/**
 * Follows the open files, and answers requests on them. Messages arrive in order on one thread, and
 * each request takes a snapshot of the text to a worker thread.
 */
final class Documents implements TextDocumentService {
  private final Map<String, Buffer> buffers = new ConcurrentHashMap<>();
  private final RequestExecutor executor;
  private final Supplier<Session> session;

  Documents(RequestExecutor executor, Supplier<Session> session) {
    this.executor = executor;
    this.session = session;
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams parameters) {
    Buffer.of(parameters.getTextDocument()).ifPresent(buffer -> buffers.put(buffer.uri(), buffer));
  }

  @Override
  public void didChange(DidChangeTextDocumentParams parameters) {
    VersionedTextDocumentIdentifier document = parameters.getTextDocument();
    for (TextDocumentContentChangeEvent change : parameters.getContentChanges()) {
      buffers.computeIfPresent(
          document.getUri(), (_, buffer) -> buffer.after(change, document.getVersion()));
    }
  }

  @Override
  public void didSave(DidSaveTextDocumentParams parameters) {}

  @Override
  public void didClose(DidCloseTextDocumentParams parameters) {
    buffers.remove(parameters.getTextDocument().getUri());
  }

  @Override
  public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(
      CodeActionParams parameters) {
    Session current = session.get();
    Buffer buffer = buffers.get(parameters.getTextDocument().getUri());
    if (buffer == null || !Actions.areAmong(parameters.getContext().getOnly())) {
      return completedFuture(List.of());
    }
    return executor.answerOr(
        List.of(),
        request ->
            current.reader().loopAt(parameters.getRange().getStart(), buffer).stream()
                .flatMap(loop -> current.actions().on(loop, request).stream())
                .map(Either::<Command, CodeAction>forRight)
                .toList());
  }

  @Override
  public CompletableFuture<CodeAction> resolveCodeAction(CodeAction action) {
    Session current = session.get();
    if (!(action.getData() instanceof JsonObject data)) {
      return completedFuture(action);
    }
    Actions.Data offered = new Gson().fromJson(data, Actions.Data.class);
    Buffer buffer = buffers.get(offered.uri());
    if (buffer == null || buffer.version() != offered.version()) {
      throw outdated();
    }
    return executor.answer(_ -> {
      OpenLoop loop =
          current.reader().loopAt(offered.cursor(), buffer).orElseThrow(Documents::outdated);
      action.setEdit(current.actions().editOf(offered.title(), loop));
      return action;
    });
  }

  private static ResponseErrorException outdated() {
    return RequestExecutor.error(
        ResponseErrorCode.ContentModified, "the file has changed since this action was offered");
  }

  @Override
  public CompletableFuture<@Nullable Hover> hover(HoverParams parameters) {
    Session current = session.get();
    Buffer buffer = buffers.get(parameters.getTextDocument().getUri());
    if (buffer == null) {
      return completedFuture(null);
    }
    return executor.<@Nullable Hover>answerOr(
        null,
        _ ->
            current
                .reader()
                .loopAt(parameters.getPosition(), buffer)
                .map(current.hovers()::on)
                .orElse(null));
  }

  /** The handlers that exist between {@code initialize} and {@code shutdown}. */
  record Session(LoopReader reader, Actions actions, Hovers hovers) {
    static Session with(Editor editor, Menu menu, Setup setup) {
      LoopReader reader = new LoopReader(setup, editor.workspace());
      return new Session(
          reader, new Actions(menu, reader, editor, setup), new Hovers(editor, setup));
    }
  }
}
