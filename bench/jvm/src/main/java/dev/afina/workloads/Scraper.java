package dev.afina.workloads;

import java.util.List;
import java.util.Random;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.safety.Cleaner;
import org.jsoup.safety.Safelist;

/** jsoup: parses untidy pages, queries them, cleans them and prints them. */
public final class Scraper {
  private static final int BLOCKS = 300;

  private static final List<String> SHAPES =
      List.of(
          "<p class='%s'>%s &amp; <b>bold <i>both</b> slanted</i>",
          "<div id='%s'><h2>%s</h2>",
          "</div><a href='/wiki/%s?a=1&b=2' onclick='go()'>%s</a>",
          "<ul class=%s><li>%s<li>caf&eacute;<li><img src=a.png></ul>",
          "<table><tr><th>%s<td>%s<tr><td colspan=2>&#8364; 5</table>",
          "<script>let %s = '%s';</script><!-- a remark --></div>");

  private static final List<String> QUERIES =
      List.of(
          "a[href*=a]", "div > h2 + p", "ul li:nth-child(2)", "tr:has(th) td", "p:contains(ba)");

  private Scraper() {}

  public static void main(String[] arguments) {
    Random random = new Random(Long.parseLong(arguments[0]));
    Prose prose = new Prose(random);
    long digest = 0;
    for (int page = 0; page < Integer.parseInt(arguments[1]); page++) {
      StringBuilder html = new StringBuilder("<!doctype html><title>Page</title>");
      for (int block = 0; block < BLOCKS; block++) {
        String shape = SHAPES.get(random.nextInt(SHAPES.size()));
        html.append(shape.formatted(prose.word(), prose.words(1 + random.nextInt(20))));
      }
      Document document = Jsoup.parse(html.toString(), "https://example.org/");
      for (String query : QUERIES) {
        digest = 31 * digest + document.select(query).text().hashCode();
      }
      digest = 31 * digest + new Cleaner(Safelist.relaxed()).clean(document).html().hashCode();
    }
    System.out.println(digest);
  }
}
