/* A shop in SQLite. Arguments: seed, operations, and the percentages of them that work on text and
 * that are reports. The rest are transactions. Each statement is compiled as it is sent. */
#include <sqlite3.h>
#include <stdarg.h>

#include "random.h"

enum { CUSTOMERS = 500, ITEMS = 1000, NOTES = 300, OPEN_ORDERS = 300 };

static sqlite3 *shop;
static unsigned orders;

static int take_row(void *unused, int count, char **cells, char **names) {
  (void)unused, (void)names;
  for (int cell = 0; cell < count; cell++) absorb(cells[cell]);
  return 0;
}

static void sql(const char *format, ...) {
  va_list values;
  va_start(values, format);
  char *statement = sqlite3_vmprintf(format, values);
  va_end(values);
  if (sqlite3_exec(shop, statement, take_row, NULL, NULL) != SQLITE_OK) fail(sqlite3_errmsg(shop));
  sqlite3_free(statement);
}

static void transaction(void) {
  unsigned customer = below(CUSTOMERS), order = ++orders;
  sql("BEGIN; SELECT name, balance FROM customer WHERE id = %u", customer);
  sql("INSERT INTO sale VALUES (%u, %u, date('2020-01-01', '+%u days'))", order, customer, below(700));
  for (unsigned line = 1 + below(4); line > 0; line--) {
    unsigned item = below(ITEMS), count = 1 + below(5);
    sql("INSERT INTO line SELECT %u, %u, id, %u * price FROM item WHERE id = %u", order, line, count, item);
    sql("UPDATE item SET stock = CASE WHEN stock < 5 THEN 90 ELSE stock - %u END WHERE id = %u", count, item);
  }
  sql("UPDATE customer SET balance = balance - (SELECT sum(cost) FROM line WHERE sale = %u) WHERE id = %u",
      order, customer);
  sql("DELETE FROM sale WHERE id = %d", (int)order - OPEN_ORDERS);
  sql(below(50) ? "COMMIT" : "ROLLBACK");
}

static void text(void) {
  unsigned note = below(NOTES);
  sql("UPDATE note SET body = substr(replace(body, %Q, upper(%Q)) || ' %q', -80) WHERE id = %u", word(),
      word(), word(), note);
  sql("SELECT snippet(search, 0, '[', ']', '', 6) FROM search(%Q) ORDER BY rank LIMIT 3", word());
  sql("SELECT json_group_object(id, json_array(length(body), trim(body, 'aeiou'))) FROM note"
      " WHERE id BETWEEN %u AND %u AND body LIKE '%%a%%'",
      note, note + 10);
}

static void report(void) {
  unsigned first = below(CUSTOMERS);
  sql("SELECT c.name, strftime('%%Y', s.day) AS year, count(DISTINCT l.item), round(avg(l.cost), 2),"
      " rank() OVER (ORDER BY sum(l.cost) DESC) FROM customer c JOIN sale s ON s.customer = c.id"
      " JOIN line l ON l.sale = s.id WHERE c.id BETWEEN %u AND %u GROUP BY c.id, year ORDER BY 5, 1",
      first, first + 25);
}

static void fill(void) {
  sql("PRAGMA foreign_keys = ON;"
      "CREATE TABLE customer (id INTEGER PRIMARY KEY, name TEXT, balance INTEGER);"
      "CREATE TABLE item (id INTEGER PRIMARY KEY, price INTEGER, stock INTEGER CHECK (stock >= 0));"
      "CREATE TABLE sale (id INTEGER PRIMARY KEY, customer INTEGER REFERENCES customer, day TEXT);"
      "CREATE TABLE line (sale INTEGER REFERENCES sale ON DELETE CASCADE, number INTEGER,"
      " item INTEGER, cost INTEGER, PRIMARY KEY (sale, number));"
      "CREATE INDEX sale_by_customer ON sale (customer);"
      "CREATE TABLE note (id INTEGER PRIMARY KEY, body TEXT);"
      "CREATE VIRTUAL TABLE search USING fts5 (body);");
  for (unsigned id = 0; id < CUSTOMERS; id++) sql("INSERT INTO customer VALUES (%u, %Q, 0)", id, word());
  for (unsigned id = 0; id < ITEMS; id++) sql("INSERT INTO item VALUES (%u, %u, 90)", id, 1 + below(99));
  for (unsigned id = 0; id < NOTES; id++)
    sql("INSERT INTO note VALUES (%u, '%q %q %q %q %q')", id, word(), word(), word(), word(), word());
  sql("INSERT INTO search SELECT body FROM note");
  while (orders < OPEN_ORDERS) transaction();
}

int main(int count, char **words) {
  if (count != 3 && count != 5) fail("usage: sqlite SEED OPERATIONS [TEXT_PERCENT REPORT_PERCENT]");
  random_state = strtoull(words[1], NULL, 10);
  int texts = count > 3 ? atoi(words[3]) : 0, reports = count > 3 ? atoi(words[4]) : 0;
  if (sqlite3_open(":memory:", &shop) != SQLITE_OK) fail("no memory");
  fill();
  for (int left = atoi(words[2]); left > 0; left--) {
    int lot = (int)below(100);
    (lot < texts ? text : lot < texts + reports ? report : transaction)();
  }
  printf("checksum %llu\n", (unsigned long long)checksum);
  return sqlite3_close(shop);
}
