package dev.afina.frontend.c.write;

import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/**
 * How the author lays out code.
 *
 * @param unit one level of indentation
 * @param braceOnOwnLine whether a block opens on the line after its statement's head
 * @param braceGap what stands between the head, or its indentation, and that brace
 */
record Style(String unit, boolean braceOnOwnLine, String braceGap, String lineEnd) {
  private static final int LARGEST_SAMPLE = 300;
  private static final String USUAL_UNIT = "    ";

  /** The style of {@code nest}, or of its function or file where the nest has no example. */
  static Style of(ParsedFile file, IASTStatement nest) {
    String text = file.text();
    IASTNode function = Syntax.functionOf(nest);
    List<IASTNode> samples =
        Stream.<IASTNode>concat(
                Stream.of(nest, function),
                Stream.of(file.tree().getDeclarations()).filter(file::owns))
            .toList();
    String unit =
        samples.stream()
            .flatMap(
                sample -> Syntax.findFirst(sample, IASTStatement.class, LARGEST_SAMPLE).stream())
            .filter(statement -> !statement.equals(nest) && statement.isPartOfTranslationUnitFile())
            .filter(statement ->
                !(statement instanceof IASTCompoundStatement)
                    && startsLine(text, Syntax.start(statement)))
            .flatMap(statement -> stepInto(statement, text).stream())
            .findFirst()
            .orElse(USUAL_UNIT);
    String lineEnd = file.source().lineEnd();
    return samples.stream()
        .flatMap(sample -> Syntax.findFirst(sample, IASTStatement.class, LARGEST_SAMPLE).stream())
        .filter(IASTCompoundStatement.class::isInstance)
        .filter(block ->
            (block.getParent() instanceof IASTForStatement
                    || block.getParent() instanceof IASTIfStatement)
                && block.isPartOfTranslationUnitFile()
                && text.charAt(Syntax.start(block)) == '{')
        .findFirst()
        .map(block ->
            startsLine(text, Syntax.start(block))
                ? new Style(unit, true, stepInto(block, text).isPresent() ? unit : "", lineEnd)
                : new Style(
                    unit, false, text.charAt(Syntax.start(block) - 1) == ')' ? "" : " ", lineEnd))
        .orElse(new Style(unit, false, " ", lineEnd));
  }

  /** The style of some lines, as far as their text shows it. */
  static Style ofLines(String code, String lineEnd) {
    List<String> lines =
        code.lines().filter(line -> !line.isBlank() && !line.strip().startsWith("#")).toList();
    String unit =
        IntStream.range(1, lines.size())
            .filter(at -> lines.get(at - 1).strip().endsWith("{"))
            .mapToObj(at ->
                Indentation.between(
                    indentationAt(lines.get(at - 1), lines.get(at - 1).length()),
                    indentationAt(lines.get(at), lines.get(at).length())))
            .filter(step -> !step.isEmpty())
            .findFirst()
            .orElse(USUAL_UNIT);
    boolean onOwnLine = lines.stream().skip(1).anyMatch(line -> line.strip().equals("{"));
    return new Style(unit, onOwnLine, onOwnLine ? "" : " ", lineEnd);
  }

  private static Optional<String> stepInto(IASTStatement statement, String text) {
    String outer = indentationAt(text, Syntax.start(statement.getParent()));
    String inner = indentationAt(text, Syntax.start(statement));
    return Optional.of(Indentation.between(outer, inner)).filter(step -> !step.isEmpty());
  }

  static int lineStart(String text, int offset) {
    return text.lastIndexOf('\n', offset - 1) + 1;
  }

  static boolean startsLine(String text, int offset) {
    return text.substring(lineStart(text, offset), offset).isBlank();
  }

  /** The blanks that start the line in which {@code offset} is. */
  static String indentationAt(String text, int offset) {
    String line = text.substring(lineStart(text, offset), offset);
    return line.substring(0, line.length() - line.stripLeading().length());
  }
}
