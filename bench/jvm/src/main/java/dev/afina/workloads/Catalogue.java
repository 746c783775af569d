package dev.afina.workloads;

import java.io.StringReader;
import java.io.StringWriter;
import java.util.Random;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XsltExecutable;

/** Saxon: turns catalogues of books into pages, with grouping, sorting, keys and patterns. */
public final class Catalogue {
  private static final int BOOKS = 2000;

  private Catalogue() {}

  public static void main(String[] arguments) throws SaxonApiException {
    Random random = new Random(Long.parseLong(arguments[0]));
    Prose prose = new Prose(random);
    Processor saxon = new Processor(false);
    XsltExecutable stylesheet =
        saxon
            .newXsltCompiler()
            .compile(new StreamSource(Catalogue.class.getResourceAsStream("catalogue.xsl")));
    for (int round = 0; round < Integer.parseInt(arguments[1]); round++) {
      StringWriter page = new StringWriter();
      stylesheet
          .load30()
          .transform(
              new StreamSource(new StringReader(books(random, prose))), saxon.newSerializer(page));
      System.out.println(page.toString().hashCode());
    }
  }

  private static String books(Random random, Prose prose) {
    StringBuilder xml = new StringBuilder("<books>");
    for (int id = 0; id < BOOKS; id++) {
      xml.append(
          """
          <book id="%d" cites="%d" year="%d" price="%d.50"><author>%s</author><title>%s</title>
          <blurb>%s <em>%s</em></blurb></book>
          """
              .formatted(
                  id,
                  random.nextInt(BOOKS),
                  1900 + random.nextInt(125),
                  random.nextInt(90),
                  prose.word(),
                  prose.words(4),
                  prose.words(25),
                  prose.word()));
    }
    return xml.append("</books>").toString();
  }
}
