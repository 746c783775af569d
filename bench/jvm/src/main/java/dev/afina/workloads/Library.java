package dev.afina.workloads;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.IntPoint;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** Lucene: indexes texts in memory, then answers Boolean, phrase and fuzzy queries. */
public final class Library {
  private static final int TEXTS_PER_SEARCH = 40;

  private Library() {}

  public static void main(String[] arguments) throws IOException {
    Random random = new Random(Long.parseLong(arguments[0]));
    int texts = Integer.parseInt(arguments[1]);
    Prose prose = new Prose(random);
    Directory index = new ByteBuffersDirectory();
    try (IndexWriter writer =
        new IndexWriter(
            index, new IndexWriterConfig().setMergeScheduler(new SerialMergeScheduler()))) {
      for (int text = 0; text < texts; text++) {
        Document document = new Document();
        document.add(new TextField("body", prose.words(20 + random.nextInt(150)), Field.Store.YES));
        document.add(new IntPoint("year", 1900 + random.nextInt(125)));
        writer.addDocument(document);
      }
    }
    try (DirectoryReader reader = DirectoryReader.open(index)) {
      IndexSearcher searcher = new IndexSearcher(reader);
      long found = 0;
      for (int search = 0; search < texts / TEXTS_PER_SEARCH; search++) {
        for (Query query : queries(prose)) {
          for (ScoreDoc hit : searcher.search(query, 10).scoreDocs) {
            found = 31 * found + searcher.storedFields().document(hit.doc).get("body").hashCode();
          }
        }
      }
      System.out.println(found);
    }
  }

  private static List<Query> queries(Prose prose) {
    return List.of(
        new BooleanQuery.Builder()
            .add(new TermQuery(new Term("body", prose.word())), Occur.MUST)
            .add(new TermQuery(new Term("body", prose.word())), Occur.SHOULD)
            .add(IntPoint.newRangeQuery("year", 1950, 2000), Occur.FILTER)
            .build(),
        new PhraseQuery(2, "body", prose.word(), prose.word()),
        new FuzzyQuery(new Term("body", prose.word()), 1));
  }
}
