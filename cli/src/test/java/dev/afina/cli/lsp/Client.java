package dev.afina.cli.lsp;

import com.google.gson.Gson;
import dev.afina.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.services.LanguageServer;

/** An editor, which starts {@code afina lsp} and talks to it. */
final class Client implements AutoCloseable {
  private final Path folder;
  private final Process process;
  private final LanguageServer server;
  private final Warnings warnings = new Warnings();

  /** All that the server may send unasked. */
  public static final class Warnings {
    private final List<String> shown = new CopyOnWriteArrayList<>();

    @org.eclipse.lsp4j.jsonrpc.services.JsonNotification("window/showMessage")
    public void show(MessageParams message) {
      shown.add(message.getMessage());
    }
  }

  /** Starts the server outside the workspace, which is the folder of {@code shell}. */
  Client(Shell shell, ClientCapabilities capabilities, String... options) throws IOException {
    folder = shell.folder();
    List<String> command = new ArrayList<>(List.of(Shell.LAUNCHER.toString(), "lsp"));
    command.addAll(List.of(options));
    process =
        shell
            .in("..")
            .prepare(command)
            .redirectInput(ProcessBuilder.Redirect.PIPE)
            .redirectError(shell.scratch().resolve("server.log").toFile())
            .start();
    Launcher<LanguageServer> launcher =
        Launcher.createLauncher(
            warnings, LanguageServer.class, process.getInputStream(), process.getOutputStream());
    Future<Void> _ = launcher.startListening();
    server = launcher.getRemoteProxy();

    InitializeParams parameters = new InitializeParams();
    parameters.setCapabilities(capabilities);
    parameters.setWorkspaceFolders(List.of(new WorkspaceFolder(folder.toUri().toString(), "work")));
    await(server.initialize(parameters));
    server.initialized(new InitializedParams());
  }

  /**
   * Those of an editor that resolves edits, greys out actions, checks versions and shows Markdown.
   */
  static ClientCapabilities allCapabilities() {
    return new Gson()
        .fromJson(
            """
            {"workspace": {"workspaceEdit": {"documentChanges": true}},
             "textDocument": {
               "hover": {"contentFormat": ["markdown", "plaintext"]},
               "codeAction": {
                 "disabledSupport": true, "dataSupport": true, "resolveSupport": {"properties": ["edit"]}}}}
            """,
            ClientCapabilities.class);
  }

  static <T> T await(CompletableFuture<T> answer) {
    return answer.orTimeout(3, TimeUnit.MINUTES).join();
  }

  /** Opens a buffer, which need not be on disk. */
  Tab open(String name, String text) {
    return new Tab(server.getTextDocumentService(), folder.resolve(name).toUri().toString(), text);
  }

  LanguageServer server() {
    return server;
  }

  Process process() {
    return process;
  }

  List<String> warnings() {
    return List.copyOf(warnings.shown);
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    await(process.onExit());
  }
}
