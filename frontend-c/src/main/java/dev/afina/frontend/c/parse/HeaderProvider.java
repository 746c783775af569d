package dev.afina.frontend.c.parse;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.cdt.core.index.IIndexFileLocation;
import org.eclipse.cdt.core.parser.FileContent;
import org.eclipse.cdt.internal.core.parser.IMacroDictionary;
import org.eclipse.cdt.internal.core.parser.scanner.InternalFileContent;
import org.eclipse.cdt.internal.core.parser.scanner.InternalFileContentProvider;
import org.jspecify.annotations.Nullable;

/** Gives CDT's parser headers straight from the disk. By default it asks an Eclipse workspace. */
public final class HeaderProvider extends InternalFileContentProvider {
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  /** Replaces a byte order mark with blanks, so that no offset changes. */
  static String withoutByteOrderMark(String text) {
    return text.startsWith(BYTE_ORDER_MARK) ? text.replaceFirst(BYTE_ORDER_MARK, "   ") : text;
  }

  /** Empty if {@code header} cannot be read. */
  public static Optional<String> textOf(Path header) {
    try {
      return Optional.of(
          withoutByteOrderMark(Files.readString(header, StandardCharsets.ISO_8859_1)));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  @Override
  public boolean getInclusionExists(String path) {
    return Files.isRegularFile(Path.of(path));
  }

  @Override
  public @Nullable InternalFileContent getContentForInclusion(
      String path, IMacroDictionary macros) {
    if (!getInclusionExists(path)) {
      return null;
    }
    if (isIncludedWithPragmaOnceSemantics(path) != null) {
      return new InternalFileContent(path, InternalFileContent.InclusionKind.SKIP_PRAGMA_ONCE_FILE);
    }
    // An unreadable header is treated as missing: nests that need its declarations report that.
    Optional<String> header = textOf(Path.of(path));
    header.ifPresent(text -> NestingLimit.check(Path.of(path), text));
    return header
        .map(text -> (InternalFileContent) FileContent.create(path, NewerSyntax.forParser(text)))
        .orElse(null);
  }

  @Override
  public @Nullable InternalFileContent getContentForInclusion(
      IIndexFileLocation location, String path) {
    return null;
  }
}
