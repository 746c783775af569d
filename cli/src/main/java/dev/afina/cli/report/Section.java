package dev.afina.cli.report;

import java.util.List;

/** A part of the page. Its first words are its {@code title}. */
public record Section(String title, List<Block> blocks) {
  /** Leaves out the blocks that have nothing to show. */
  public Section {
    blocks = blocks.stream().filter(block -> !block.isEmpty()).toList();
  }

  static Section of(String title, Block... blocks) {
    return new Section(title, List.of(blocks));
  }

  /** Prose alone explains nothing that is there. */
  boolean hasContent() {
    return blocks.stream().anyMatch(block -> !(block instanceof Block.Paragraph));
  }
}
