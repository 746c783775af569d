package dev.afina.cli.report;

import java.util.List;
import java.util.function.Function;

/** What a section consists of. Every string in it is plain text. */
public sealed interface Block permits Block.Paragraph, Block.Commands, Block.Table, Chart, Diff {
  boolean isEmpty();

  /** Prose. */
  record Paragraph(String text) implements Block {
    @Override
    public boolean isEmpty() {
      return text.isEmpty();
    }
  }

  /** Lines for a shell. */
  record Commands(List<String> lines) implements Block {
    @Override
    public boolean isEmpty() {
      return lines.isEmpty();
    }
  }

  /** Cells, under a heading for each column. */
  record Table(List<String> headings, List<List<String>> rows) implements Block {
    static <T> Table of(List<T> items, Function<T, List<String>> row, String... headings) {
      return new Table(List.of(headings), items.stream().map(row).toList());
    }

    @Override
    public boolean isEmpty() {
      return rows.isEmpty();
    }
  }
}
