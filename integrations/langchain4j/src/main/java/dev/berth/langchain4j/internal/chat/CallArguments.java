package dev.berth.langchain4j.internal.chat;

import static java.util.Objects.requireNonNullElse;

import dev.berth.eval.agent.Toolbox;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.JsonSyntaxException;
import dev.berth.eval.tool.ToolResult;
import dev.berth.eval.tool.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call's arguments in any shape that converts without loss. The toolbox refuses the rest.
 *
 * <p>They may be an object, a string, a string that is encoded twice, empty or null. A single value
 * may be a string of its own JSON.
 */
final class CallArguments {
  private final String given;
  private final @Nullable Map<String, @Nullable Object> object;
  private boolean repaired;

  CallArguments(@Nullable String json) {
    given = requireNonNullElse(json, "");
    Object value = decoded(given);
    value = value instanceof String twice ? decoded(twice) : value;
    object = value == null ? Map.of() : value instanceof Map<?, ?> map ? plainOrNull(map) : null;
  }

  /** Returns null for no value, and the text itself if it is not JSON. */
  private static @Nullable Object decoded(String json) {
    try {
      return json.isBlank() ? null : Json.parse(json);
    } catch (JsonSyntaxException e) {
      return json;
    }
  }

  private static @Nullable Map<String, @Nullable Object> plainOrNull(Map<?, ?> map) {
    try {
      return Json.plainObject(map);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  ToolResult call(Toolbox tools, String name) {
    if (object == null) {
      return tools.call(name, given);
    }
    Map<String, @Nullable Object> arguments = new LinkedHashMap<>(object);
    tools.specs().stream()
        .filter(spec -> spec.name().equals(name))
        .flatMap(spec -> spec.parameters().stream())
        .forEach(parameter -> arguments.computeIfPresent(
            parameter.name(), (same, value) -> unquoted(value, parameter.type())));
    repaired = !arguments.equals(object);
    return tools.call(name, arguments);
  }

  /** Returns whether {@link #call} passed on other values than those that are sent back. */
  boolean wereRepaired() {
    return repaired;
  }

  /** Reads a value that came as a string of its own JSON. */
  private static Object unquoted(Object value, ValueType type) {
    Object inner = type != ValueType.STRING && value instanceof String text ? decoded(text) : value;
    if (type == ValueType.INTEGER_LIST && inner instanceof List<?> items) {
      return items.stream()
          .map(item -> item == null ? null : unquoted(item, ValueType.INTEGER))
          .toList();
    }
    return inner == null || inner instanceof String ? value : inner;
  }

  /**
   * Servers parse the calls in a history, and refuse the whole request if one is no JSON object.
   */
  String toSendBack() {
    if (object == null) {
      return "{}";
    }
    return decoded(given) instanceof Map ? given : Json.write(object);
  }
}
