/* Writes catalogues as XML, and has libxml2 parse, validate, query and print them.
 * Arguments: seed, catalogues. */
#include <libxml/parser.h>
#include <libxml/xmlschemas.h>
#include <libxml/xpath.h>

#include "random.h"

static const char SCHEMA[] =
    "<schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='shelf'><complexType><sequence>"
    "<element name='book' maxOccurs='unbounded'><complexType><sequence>"
    "<element name='title' type='token'/><element name='author' type='NCName' maxOccurs='3'/>"
    "<element name='price' type='decimal'/><element name='out' type='date' minOccurs='0'/>"
    "</sequence><attribute name='id' type='positiveInteger'/></complexType></element>"
    "</sequence></complexType></element></schema>";

static const char *const QUERIES[] = {
    "sum(//book[price > 40]/price)", "count(//book[count(author) > 1 and contains(title, 'a')])",
    "string(//book[out][last()]/title)", "concat(//author[starts-with(., 'b')], //book[@id mod 7 = 3]/price)"};

static xmlDocPtr catalogue(void) {
  static char text[16384];
  char *end = text + sprintf(text, "<shelf>");
  for (unsigned book = 5 + below(20); book > 0; book--) {
    end += sprintf(end, "\n <book id='%u'><title>%s &amp; %s</title>", book, word(), word());
    for (unsigned author = 1 + below(3); author > 0; author--) end += sprintf(end, "<author>%s</author>", word());
    end += sprintf(end, "<price>%u.%u</price>", below(90), below(100));
    if (below(3)) end += sprintf(end, "<out>20%02u-0%u-1%u</out>", below(25), 1 + below(9), below(10));
    end += sprintf(end, "</book>");
  }
  end += sprintf(end, "</shelf>");
  return xmlReadMemory(text, (int)(end - text), NULL, NULL, 0);
}

static void absorb_and_free(xmlChar *text) {
  absorb((const char *)text);
  xmlFree(text);
}

int main(int count, char **words) {
  if (count != 3) fail("usage: xml SEED CATALOGUES");
  random_state = strtoull(words[1], NULL, 10);
  xmlSchemaValidCtxtPtr validator =
      xmlSchemaNewValidCtxt(xmlSchemaParse(xmlSchemaNewMemParserCtxt(SCHEMA, sizeof SCHEMA - 1)));
  for (int left = atoi(words[2]); left > 0; left--) {
    xmlDocPtr document = catalogue();
    if (!document || xmlSchemaValidateDoc(validator, document)) fail("a catalogue is not valid");
    xmlXPathContextPtr context = xmlXPathNewContext(document);
    for (size_t query = 0; query < sizeof QUERIES / sizeof *QUERIES; query++) {
      xmlXPathObjectPtr answer = xmlXPathEval((const xmlChar *)QUERIES[query], context);
      absorb_and_free(xmlXPathCastToString(answer));
      xmlXPathFreeObject(answer);
    }
    xmlChar *printed;
    int length;
    xmlDocDumpFormatMemory(document, &printed, &length, 1);
    absorb_and_free(printed);
    xmlXPathFreeContext(context);
    xmlFreeDoc(document);
  }
  printf("checksum %llu\n", (unsigned long long)checksum);
  return 0;
}
