package dev.berth.examples;

import dev.berth.eval.agent.Agent;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.tool.ToolResult;
import dev.berth.flowbench.FlowTools;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Answers FlowBench's two counting families by rule, and gives up on the others. Your agent would
 * send {@code instruction()} and {@code tools().specs()} to a model, and pass on its calls.
 */
final class RuleAgent implements Agent {
  private static final Pattern CELL =
      Pattern.compile("region (\\w+), .*?category (\\w), .*?(\\d{6})\\D+(\\d{6})");

  @Override
  public @Nullable String run(Environment environment) {
    String question = environment.instruction();
    Matcher cell = CELL.matcher(question);
    if (!question.contains("How many") || !cell.find()) {
      return null;
    }
    // By name, as a model calls a tool. A bad call gives an error result to show the model.
    ToolResult orders = environment
        .tools()
        .call(
            "get_orders",
            Map.of(
                "region",
                cell.group(1),
                "category",
                cell.group(2),
                "month_start",
                Long.valueOf(cell.group(3)),
                "month_end",
                Long.valueOf(cell.group(4))));
    // Or as typed methods, which go through the same toolbox.
    FlowTools tools = FlowTools.over(environment.tools());
    List<Long> counted =
        question.contains("customers") ? tools.uniqueCustomers(orders.asLongs()) : orders.asLongs();
    return String.valueOf(tools.countItems(counted));
  }
}
