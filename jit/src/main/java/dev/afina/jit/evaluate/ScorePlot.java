package dev.afina.jit.evaluate;

import java.io.StringWriter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** An evaluation as SVG: for each program its accuracy, speed-ups and compile times, as bars. */
public final class ScorePlot {
  private static final int LABEL_WIDTH = 120;
  private static final int PANEL_WIDTH = 260;
  private static final int GUTTER = 50;
  private static final int TOP = 56;
  private static final int BAR = 12;
  private static final int ROW = 4 * BAR;
  private static final List<String> COLOURS = List.of("#0072b2", "#e69f00", "#999999");

  /** Its whisker runs from {@code low} to {@code high}. */
  private record Bar(double value, double low, double high) {
    static Bar of(double value) {
      return new Bar(value, value, value);
    }
  }

  private final List<Score> rows;
  private final XMLStreamWriter svg;

  private ScorePlot(List<Score> rows, XMLStreamWriter svg) {
    this.rows = rows;
    this.svg = svg;
  }

  public static String of(List<Score> scores) {
    StringWriter text = new StringWriter();
    try {
      new ScorePlot(
              Stream.concat(scores.stream(), Stream.of(Score.overall(scores))).toList(),
              XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text))
          .draw();
    } catch (XMLStreamException impossible) {
      throw new AssertionError(impossible);
    }
    return text + "\n";
  }

  private void draw() throws XMLStreamException {
    boolean timed = rows.getFirst().wasTimed();
    svg.writeStartElement("svg");
    attributes(
        "xmlns",
        "http://www.w3.org/2000/svg",
        "width",
        left(timed ? 3 : 1),
        "height",
        top(rows.size()),
        "style",
        "background: white; font: 11px sans-serif");
    for (int row = 0; row < rows.size(); row++) {
      text(8, top(row) + 2 * BAR, rows.get(row).program(), "black");
    }
    panel(0, "Accuracy", score -> Stream.of(Bar.of(score.accuracy().ofMethods())));
    if (timed) {
      panel(
          1,
          "Speed-up, with its 95% interval",
          score ->
              Contender.RIVALS.stream()
                  .map(score::speedup)
                  .map(it -> new Bar(it.estimate(), it.low(), it.high())));
      panel(
          2,
          "Compile time, over the default's",
          score -> Contender.RIVALS.stream().map(rival -> Bar.of(score.compileRatio(rival))));
      for (int rival = 0; rival < COLOURS.size(); rival++) {
        text(
            left(0) + 80 * rival,
            18,
            "■ " + Contender.RIVALS.get(rival).title(),
            COLOURS.get(rival));
      }
    }
    svg.writeEndElement();
    svg.flush();
  }

  /** Bars start at 0, and a line marks 1. */
  private void panel(int column, String title, Function<Score, Stream<Bar>> bars)
      throws XMLStreamException {
    double largest = rows.stream().flatMap(bars).mapToDouble(Bar::high).reduce(1, Math::max);
    double unit = PANEL_WIDTH / largest;
    int left = left(column);
    text(left, TOP - BAR, title, "black");
    for (int row = 0; row < rows.size(); row++) {
      List<Bar> group = bars.apply(rows.get(row)).toList();
      for (int index = 0; index < group.size(); index++) {
        Bar bar = group.get(index);
        int top = top(row) + index * BAR;
        box(left, top, unit * bar.value(), BAR - 1, COLOURS.get(index));
        box(
            left + unit * bar.low(),
            top + BAR / 2 - 1,
            unit * (bar.high() - bar.low()),
            1,
            "black");
        text(left + PANEL_WIDTH + 6, top + BAR - 2, "%.2f".formatted(bar.value()), "black");
      }
    }
    box(left + unit, TOP - 4, 1, rows.size() * ROW, "black");
  }

  private static int left(int column) {
    return LABEL_WIDTH + column * (PANEL_WIDTH + GUTTER);
  }

  private static int top(int row) {
    return TOP + row * ROW;
  }

  private void box(double x, int y, double width, int height, String colour)
      throws XMLStreamException {
    svg.writeEmptyElement("rect");
    attributes(
        "x", Math.round(x), "y", y, "width", Math.round(width), "height", height, "fill", colour);
  }

  private void text(int x, int y, String words, String colour) throws XMLStreamException {
    svg.writeStartElement("text");
    attributes("x", x, "y", y, "fill", colour);
    svg.writeCharacters(words);
    svg.writeEndElement();
  }

  private void attributes(Object... namesAndValues) throws XMLStreamException {
    for (int index = 0; index < namesAndValues.length; index += 2) {
      svg.writeAttribute(namesAndValues[index].toString(), namesAndValues[index + 1].toString());
    }
  }
}
