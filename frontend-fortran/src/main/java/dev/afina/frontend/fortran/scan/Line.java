package dev.afina.frontend.fortran.scan;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A line as the compiler sees it, without its line end.
 *
 * @param index the line of the file that it comes from, counted from 0
 */
record Line(String text, int index, Provenance provenance) {
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  static List<Line> split(String text) {
    String[] pieces = text.replace("\r\n", "\n").split("\n", -1);
    if (pieces[0].startsWith(BYTE_ORDER_MARK)) {
      pieces[0] = pieces[0].substring(BYTE_ORDER_MARK.length());
    }
    return IntStream.range(0, pieces.length)
        .mapToObj(index -> new Line(pieces[index], index, Provenance.WRITTEN))
        .toList();
  }

  boolean isForPreprocessor() {
    return text.startsWith("#");
  }
}
