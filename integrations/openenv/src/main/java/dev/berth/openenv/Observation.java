package dev.berth.openenv;

import com.google.common.collect.ImmutableMap;
import dev.berth.eval.tool.ToolException;
import dev.berth.eval.tool.ToolResult;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The reply to a reset or a step. It has a reward only when a scored episode ends. */
record Observation(Map<String, ?> fields, @Nullable Double reward, boolean done) {
  static Observation of(Map<String, ?> fields) {
    return new Observation(fields, null, false);
  }

  static Observation ofCall(String tool, ToolResult result) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("tool_name", tool);
    fields.put("result", result.isError() ? null : result.value());
    fields.put(
        "error",
        result
            .error()
            .map(error -> ImmutableMap.of(
                "error_type", typeOf(error), "message", error.code() + ": " + error.reason()))
            .orElse(null));
    return of(fields);
  }

  private static String typeOf(ToolException error) {
    return switch (error.code()) {
      case "unknown_tool" -> "tool_not_found";
      case "invalid_argument" -> "invalid_args";
      default -> "execution_error";
    };
  }

  Observation ending(@Nullable Double earned) {
    return new Observation(fields, earned, true);
  }

  Map<String, @Nullable Object> toMap() {
    Map<String, @Nullable Object> all = new LinkedHashMap<>();
    all.put("observation", fields);
    all.put("reward", reward);
    all.put("done", done);
    return all;
  }
}
