package dev.afina.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;

/**
 * H2 behind HTTP, on the port that is its argument. {@code /customer/N} sums up what one has
 * bought.
 */
public final class Storefront {
  private static final int CUSTOMERS = 200;

  private static final String SCHEMA =
      """
      CREATE TABLE product (id INT PRIMARY KEY, kind VARCHAR, price DECIMAL(8, 2))
        AS SELECT x, 'kind ' || mod(x, 17), mod(x * 37, 900) / 4.0 FROM system_range(0, 99);
      CREATE TABLE sale (customer INT, product INT, quantity INT)
        AS SELECT mod(x, 200), mod(x * 7 + x / 200, 100), 1 + mod(x, 5) FROM system_range(1, 4000);
      CREATE INDEX by_customer ON sale (customer)
      """;

  private static final String PURCHASES =
      """
      SELECT p.kind, count(*), sum(s.quantity * p.price) FROM sale s JOIN product p ON p.id = s.product
      WHERE s.customer BETWEEN ? AND ? GROUP BY p.kind ORDER BY 3 DESC, 1
      """;

  private Storefront() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    Connection database = DriverManager.getConnection("jdbc:h2:mem:");
    try (Statement setUp = database.createStatement()) {
      setUp.execute(SCHEMA);
    }
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[0])),
            0);
    server.createContext("/customer/", exchange -> answer(exchange, database));
    server.start();
  }

  private static void answer(HttpExchange exchange, Connection database) throws IOException {
    int number =
        Integer.parseInt(exchange.getRequestURI().getPath().substring("/customer/".length()));
    StringBuilder text = new StringBuilder();
    try (PreparedStatement query = database.prepareStatement(PURCHASES)) {
      query.setInt(1, number % CUSTOMERS);
      query.setInt(2, number % CUSTOMERS + number % 9);
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          text.append(
              String.format(
                  Locale.ROOT,
                  "%s,%d,%.2f%n",
                  rows.getString(1),
                  rows.getInt(2),
                  rows.getBigDecimal(3)));
        }
      }
    } catch (SQLException failure) {
      throw new IOException(failure);
    }
    byte[] body = text.toString().getBytes(UTF_8);
    try (exchange) {
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
