package dev.afina.cli.report;

import dev.afina.exec.Resource;
import java.util.ArrayList;
import java.util.List;

/**
 * All that the report says.
 *
 * @param subject the command that it is about
 * @param gained whether the headline is a confirmed gain
 * @param lead what stands under the headline
 */
public record Page(
    String subject, String headline, boolean gained, List<Block> lead, List<Section> sections) {
  public Page {
    lead = lead.stream().filter(block -> !block.isEmpty()).toList();
    sections = sections.stream().filter(Section::hasContent).toList();
  }

  static Page of(String subject, String headline, List<Section> sections) {
    return new Page(subject, headline, false, List.of(), sections);
  }

  Page followedBy(Page earlier) {
    List<Block> opening = new ArrayList<>(earlier.lead);
    opening.addFirst(new Block.Commands(List.of(earlier.subject)));
    List<Section> all = new ArrayList<>(sections);
    all.add(new Section("Earlier: " + earlier.headline, opening));
    all.addAll(earlier.sections);
    return new Page(subject, headline, gained, lead, all);
  }

  /** The same in every report. */
  public static String style() {
    return new Resource(Page.class, "report.css").text();
  }

  /** The plotting library, and what calls it. */
  public static String scripts() {
    return new Resource(
                Page.class, "/META-INF/resources/_static/echarts/6.0.0/dist/echarts.common.min.js")
            .text()
        + "\n"
        + new Resource(Page.class, "report.js").text();
  }
}
