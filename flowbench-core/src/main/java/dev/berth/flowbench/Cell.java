package dev.berth.flowbench;

import java.util.List;

/** The region, category and window of months that a task asks about. */
record Cell(String region, String category, long monthStart, long monthEnd) {
  List<Long> orders(FlowTools tools) {
    return tools.getOrders(region, category, monthStart, monthEnd);
  }

  long topSeller(FlowTools tools) {
    return tools.productIdForTopSeller(region, category, monthStart, monthEnd);
  }
}
