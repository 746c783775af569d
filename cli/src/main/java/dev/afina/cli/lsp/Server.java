package dev.afina.cli.lsp;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** Speaks the Language Server Protocol to one editor, from {@code initialize} to {@code exit}. */
public final class Server implements LanguageServer {
  private final Menu menu;
  private final Setup setup;
  private final RequestExecutor executor;
  private final Documents documents;
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private volatile @Nullable LanguageClient client;
  private volatile Documents.@Nullable Session session;
  private volatile boolean shutDown;

  private Server(Menu menu, Setup setup) {
    this.menu = menu;
    this.setup = setup;
    executor = new RequestExecutor(setup, this::warn);
    documents = new Documents(executor, this::session);
  }

  /**
   * Serves until the editor says {@code exit} or goes away; true if it had said {@code shutdown}.
   */
  public static boolean serve(Menu menu, Setup setup, InputStream in, OutputStream out) {
    Server server = new Server(menu, setup);
    try (RequestExecutor _ = server.executor) {
      return server.listen(in, out);
    }
  }

  private boolean listen(InputStream in, OutputStream out) {
    Launcher<LanguageClient> launcher = LSPLauncher.createServerLauncher(this, in, out);
    client = launcher.getRemoteProxy();
    Future<Void> listening = launcher.startListening();
    Thread.startVirtualThread(() -> {
      try {
        listening.get();
        exit();
      } catch (InterruptedException | ExecutionException failure) {
        ended.completeExceptionally(failure);
      }
    });
    return ended.join();
  }

  @Override
  public CompletableFuture<InitializeResult> initialize(InitializeParams parameters) {
    session = Documents.Session.with(Editor.of(parameters), menu, setup);
    CodeActionOptions actions = new CodeActionOptions(List.of(Actions.KIND));
    actions.setResolveProvider(true);
    ServerCapabilities capabilities = new ServerCapabilities();
    capabilities.setTextDocumentSync(TextDocumentSyncKind.Incremental);
    capabilities.setCodeActionProvider(actions);
    capabilities.setHoverProvider(true);
    return completedFuture(new InitializeResult(capabilities, new ServerInfo("afina")));
  }

  private Documents.Session session() {
    Documents.Session current = session;
    if (current == null) {
      throw RequestExecutor.error(
          ResponseErrorCode.ServerNotInitialized, "initialize must come first");
    }
    if (shutDown) {
      throw RequestExecutor.error(
          ResponseErrorCode.InvalidRequest, "the server has been shut down");
    }
    return current;
  }

  private void warn(String message) {
    requireNonNull(client).showMessage(new MessageParams(MessageType.Warning, "afina: " + message));
  }

  @Override
  public CompletableFuture<@Nullable Object> shutdown() {
    shutDown = true;
    return completedFuture(null);
  }

  @Override
  public void exit() {
    ended.complete(shutDown);
  }

  @Override
  public TextDocumentService getTextDocumentService() {
    return documents;
  }

  /** Settings come from the command line, and other files are looked at for each request. */
  @Override
  public WorkspaceService getWorkspaceService() {
    return new WorkspaceService() {
      @Override
      public void didChangeConfiguration(DidChangeConfigurationParams parameters) {}

      @Override
      public void didChangeWatchedFiles(DidChangeWatchedFilesParams parameters) {}
    };
  }
}
