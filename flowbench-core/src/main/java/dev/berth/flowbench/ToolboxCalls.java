package dev.berth.flowbench;

import dev.berth.eval.agent.Toolbox;
import dev.berth.eval.tool.ToolResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Typed calls through a toolbox. */
final class ToolboxCalls implements FlowTools {
  private final Toolbox toolbox;

  ToolboxCalls(Toolbox toolbox) {
    this.toolbox = toolbox;
  }

  private ToolResult call(ToolCatalogue tool, Object... values) {
    Map<String, Object> arguments = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i++) {
      arguments.put(tool.spec().parameters().get(i).name(), values[i]);
    }
    return toolbox.call(tool.spec().name(), arguments);
  }

  @Override
  public String regionCurrency(String region) {
    return call(ToolCatalogue.REGION_CURRENCY, region).asString();
  }

  @Override
  public List<Long> getOrders(String region, String category, long monthStart, long monthEnd) {
    return call(ToolCatalogue.GET_ORDERS, region, category, monthStart, monthEnd)
        .asLongs();
  }

  @Override
  public long orderGrossUsd(long orderId) {
    return call(ToolCatalogue.ORDER_GROSS_USD, orderId).asLong();
  }

  @Override
  public long orderMarginUsd(long orderId) {
    return call(ToolCatalogue.ORDER_MARGIN_USD, orderId).asLong();
  }

  @Override
  public long refundUsd(long orderId) {
    return call(ToolCatalogue.REFUND_USD, orderId).asLong();
  }

  @Override
  public String customerTier(long orderId) {
    return call(ToolCatalogue.CUSTOMER_TIER, orderId).asString();
  }

  @Override
  public long applyDiscount(long amountUsd, String tier) {
    return call(ToolCatalogue.APPLY_DISCOUNT, amountUsd, tier).asLong();
  }

  @Override
  public long netRevenueUsd(long orderId) {
    return call(ToolCatalogue.NET_REVENUE_USD, orderId).asLong();
  }

  @Override
  public long toLocal(long amountUsd, String currency) {
    return call(ToolCatalogue.TO_LOCAL, amountUsd, currency).asLong();
  }

  @Override
  public long inventoryPosition(long productId, String region) {
    return call(ToolCatalogue.INVENTORY_POSITION, productId, region).asLong();
  }

  @Override
  public long productLeadTime(long productId) {
    return call(ToolCatalogue.PRODUCT_LEAD_TIME, productId).asLong();
  }

  @Override
  public long productIdForTopSeller(
      String region, String category, long monthStart, long monthEnd) {
    return call(ToolCatalogue.PRODUCT_ID_FOR_TOP_SELLER, region, category, monthStart, monthEnd)
        .asLong();
  }

  @Override
  public long unitsSold(long productId, String region, long monthStart, long monthEnd) {
    return call(ToolCatalogue.UNITS_SOLD, productId, region, monthStart, monthEnd)
        .asLong();
  }

  @Override
  public List<Long> ticketsForOrders(List<Long> orderIds, String severity) {
    return call(ToolCatalogue.TICKETS_FOR_ORDERS, orderIds, severity).asLongs();
  }

  @Override
  public long ticketOrderId(long ticketId) {
    return call(ToolCatalogue.TICKET_ORDER_ID, ticketId).asLong();
  }

  @Override
  public boolean slaBreached(
      long ticketId, long firstResponseLimitHours, long resolutionLimitHours) {
    return call(ToolCatalogue.SLA_BREACHED, ticketId, firstResponseLimitHours, resolutionLimitHours)
        .asBoolean();
  }

  @Override
  public List<Long> delayedOrders(List<Long> orderIds) {
    return call(ToolCatalogue.DELAYED_ORDERS, orderIds).asLongs();
  }

  @Override
  public List<Long> uniqueCustomers(List<Long> orderIds) {
    return call(ToolCatalogue.UNIQUE_CUSTOMERS, orderIds).asLongs();
  }

  @Override
  public long countItems(List<?> values) {
    return call(ToolCatalogue.COUNT_ITEMS, values).asLong();
  }

  @Override
  public long sumValues(List<Long> values) {
    return call(ToolCatalogue.SUM_VALUES, values).asLong();
  }

  @Override
  public long countTrue(List<?> values) {
    return call(ToolCatalogue.COUNT_TRUE, values).asLong();
  }

  @Override
  public long countBelow(List<Long> values, long threshold) {
    return call(ToolCatalogue.COUNT_BELOW, values, threshold).asLong();
  }
}
