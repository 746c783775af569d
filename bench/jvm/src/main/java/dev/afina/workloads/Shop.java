package dev.afina.workloads;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;

/** H2: a shop's orders as transactions, with reports between them. */
public final class Shop {
  private static final int CUSTOMERS = 2000;
  private static final int PRODUCTS = 1000;
  private static final int ORDERS_PER_REPORT = 1000;

  private static final List<String> REPORTS =
      List.of(
          """
          SELECT c.city, count(*), sum(l.amount) FROM line l JOIN customer c ON c.id = l.customer
          GROUP BY c.city ORDER BY 3 DESC, 1 LIMIT 5
          """,
          """
          SELECT p.name, sum(l.quantity) FROM product p JOIN line l ON l.product = p.id
          WHERE p.name LIKE '%a %' GROUP BY p.name ORDER BY 2 DESC, 1 LIMIT 5
          """,
          "SELECT count(*) FROM customer WHERE balance < (SELECT avg(balance) FROM customer)");

  private final Connection database;

  private Shop(Connection database) {
    this.database = database;
  }

  public static void main(String[] arguments) throws SQLException {
    Random random = new Random(Long.parseLong(arguments[0]));
    try (Connection database = DriverManager.getConnection("jdbc:h2:mem:")) {
      database.setAutoCommit(false);
      Shop shop = new Shop(database);
      shop.stock(random);
      for (int order = 1; order <= Integer.parseInt(arguments[1]); order++) {
        shop.sell(order, random);
        if (order % ORDERS_PER_REPORT == 0) {
          shop.report();
        }
      }
    }
  }

  private void stock(Random random) throws SQLException {
    Prose prose = new Prose(random);
    update("CREATE TABLE customer (id INT PRIMARY KEY, city VARCHAR, balance DECIMAL(14, 2))");
    update(
        "CREATE TABLE product (id INT PRIMARY KEY, name VARCHAR, price DECIMAL(8, 2), held INT)");
    update(
        """
        CREATE TABLE line (sale INT, customer INT REFERENCES customer,
          product INT REFERENCES product, quantity INT, amount DECIMAL(12, 2))
        """);
    for (int id = 0; id < CUSTOMERS; id++) {
      update("INSERT INTO customer VALUES (?, ?, 0)", id, prose.word());
    }
    for (int id = 0; id < PRODUCTS; id++) {
      update("INSERT INTO product VALUES (?, ?, ?, 0)", id, prose.words(3), random.nextInt(500));
    }
  }

  private void sell(int order, Random random) throws SQLException {
    int customer = random.nextInt(CUSTOMERS);
    for (int line = random.nextInt(4); line < 4; line++) {
      int product = random.nextInt(PRODUCTS);
      int quantity = 1 + random.nextInt(9);
      update(
          "INSERT INTO line SELECT ?, ?, id, ?, price * ? FROM product WHERE id = ?",
          order,
          customer,
          quantity,
          quantity,
          product);
      update("UPDATE product SET held = held - ? WHERE id = ?", quantity, product);
    }
    update("UPDATE customer SET balance = balance - ? WHERE id = ?", random.nextInt(99), customer);
    if (random.nextInt(20) == 0) {
      database.rollback();
    } else {
      database.commit();
    }
  }

  private void report() throws SQLException {
    for (String query : REPORTS) {
      try (PreparedStatement statement = database.prepareStatement(query);
          ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          System.out.println(
              rows.getString(1) + " " + rows.getString(rows.getMetaData().getColumnCount()));
        }
      }
    }
  }

  private void update(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = database.prepareStatement(sql)) {
      for (int index = 0; index < values.length; index++) {
        statement.setObject(index + 1, values[index]);
      }
      statement.executeUpdate();
    }
  }
}
