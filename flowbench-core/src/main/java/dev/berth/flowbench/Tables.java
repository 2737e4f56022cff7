package dev.berth.flowbench;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The synthetic company of one salt. A row's id is its index, except among returns. */
final class Tables {
  record Customer(int id, String region, String tier, String segment) {}

  record Product(int id, String category, int priceUsd, int costUsd, int leadTimeDays) {}

  record Stock(int productId, String region, int onHand, int reserved, int inbound) {}

  record Order(
      int id,
      Customer customer,
      Product product,
      int month,
      int quantity,
      String status,
      String channel,
      int shipDays,
      int promisedDays) {
    boolean isLive() {
      return !status.equals("cancelled");
    }
  }

  record Return(int id, Order order, int month, int quantity, String reason) {}

  record Ticket(
      int id,
      Order order,
      int openedMonth,
      String severity,
      int firstResponseHours,
      int resolutionHours) {}

  final List<Customer> customers;
  final List<Product> products;
  final List<Stock> inventory;
  final List<Order> orders;
  final List<Return> returns;
  final List<Ticket> tickets;

  Tables(Salt salt) {
    customers = rows(72, id -> customer(salt, id));
    products = rows(48, id -> product(salt, id));
    inventory = products.stream()
        .flatMap(
            product -> Vocabulary.REGIONS.stream().map(region -> stock(salt, product.id, region)))
        .toList();
    orders = rows(720, id -> order(salt, id));
    returns = rows(180, id -> returned(salt, id)).stream()
        .filter(row -> row.order.isLive())
        .toList();
    tickets = rows(260, id -> ticket(salt, id));
  }

  private static <T> List<T> rows(int count, IntFunction<T> row) {
    return IntStream.range(0, count).mapToObj(row).toList();
  }

  private static Customer customer(Salt salt, int id) {
    return new Customer(
        id,
        salt.pick(Vocabulary.REGIONS, "region", id),
        salt.pick(Vocabulary.TIERS, "tier", id),
        salt.pick(Vocabulary.SEGMENTS, "segment", id));
  }

  private static Product product(Salt salt, int id) {
    int price = 12 + salt.hash("price", id) % 240;
    int cost = price * (45 + salt.hash("margin", id) % 35) / 100;
    return new Product(
        id,
        salt.pick(Vocabulary.CATEGORIES, "cat", id),
        price,
        cost,
        3 + salt.hash("lead", id) % 18);
  }

  private static Stock stock(Salt salt, int productId, String region) {
    return new Stock(
        productId,
        region,
        10 + salt.hash("onhand", productId, region) % 140,
        salt.hash("reserved", productId, region) % 28,
        salt.hash("inbound", productId, region) % 85);
  }

  private Order order(Salt salt, int id) {
    return new Order(
        id,
        salt.pick(customers, "ocust", id),
        salt.pick(products, "oprod", id),
        salt.pick(Vocabulary.MONTHS, "month", id),
        1 + salt.hash("qty", id) % 9,
        salt.pick(Vocabulary.STATUSES, "status", id),
        salt.pick(Vocabulary.CHANNELS, "channel", id),
        1 + salt.hash("shipdays", id) % 16,
        3 + salt.hash("promise", id) % 9);
  }

  private Return returned(Salt salt, int id) {
    Order order = salt.pick(orders, "roid", id);
    return new Return(
        id,
        order,
        salt.pick(Vocabulary.MONTHS, "rmonth", id),
        1 + salt.hash("rqty", id) % order.quantity,
        salt.pick(Vocabulary.REASONS, "reason", id));
  }

  private Ticket ticket(Salt salt, int id) {
    int firstResponse = 1 + salt.hash("resp", id) % 96;
    return new Ticket(
        id,
        salt.pick(orders, "toid", id),
        salt.pick(Vocabulary.MONTHS, "tmonth", id),
        salt.pick(Vocabulary.SEVERITIES, "sev", id),
        firstResponse,
        firstResponse + salt.hash("res", id) % 240);
  }
}
