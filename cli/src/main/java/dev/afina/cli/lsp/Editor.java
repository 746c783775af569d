package dev.afina.cli.lsp;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeActionCapabilities;
import org.eclipse.lsp4j.CodeActionResolveSupportCapabilities;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.WorkspaceFolder;

/**
 * The client's workspace and capabilities.
 *
 * @param resolvesEdits whether it asks for the edit of an action once the user has chosen it
 * @param checksVersions whether it can reject an edit that was made for an older text
 */
record Editor(
    Optional<Path> workspace,
    boolean resolvesEdits,
    boolean showsDisabled,
    boolean checksVersions,
    boolean showsMarkdown) {

  static Editor of(InitializeParams parameters) {
    Optional<ClientCapabilities> all = Optional.ofNullable(parameters.getCapabilities());
    Optional<TextDocumentClientCapabilities> text = all.map(ClientCapabilities::getTextDocument);
    Optional<CodeActionCapabilities> actions =
        text.map(TextDocumentClientCapabilities::getCodeAction);
    return new Editor(
        workspace(parameters),
        actions
                .map(CodeActionCapabilities::getResolveSupport)
                .map(CodeActionResolveSupportCapabilities::getProperties)
                .orElse(List.of())
                .contains("edit")
            && actions.map(CodeActionCapabilities::getDataSupport).orElse(false),
        actions.map(CodeActionCapabilities::getDisabledSupport).orElse(false),
        all.map(ClientCapabilities::getWorkspace)
            .map(WorkspaceClientCapabilities::getWorkspaceEdit)
            .map(WorkspaceEditCapabilities::getDocumentChanges)
            .orElse(false),
        text.map(TextDocumentClientCapabilities::getHover)
            .map(HoverCapabilities::getContentFormat)
            .orElse(List.of())
            .contains(MarkupKind.MARKDOWN));
  }

  // A client without workspace folders has only the older field.
  @SuppressWarnings("deprecation")
  private static Optional<Path> workspace(InitializeParams parameters) {
    return Optional.ofNullable(parameters.getWorkspaceFolders())
        .flatMap(folders -> folders.stream().findFirst())
        .map(WorkspaceFolder::getUri)
        .or(() -> Optional.ofNullable(parameters.getRootUri()))
        .flatMap(FileUri::path)
        .filter(Files::isDirectory);
  }
}
