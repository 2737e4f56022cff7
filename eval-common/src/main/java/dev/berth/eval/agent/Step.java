package dev.berth.eval.agent;

import static java.util.Objects.requireNonNull;

import dev.berth.eval.internal.Json;
import dev.berth.eval.internal.Text;
import dev.berth.eval.tool.ToolResult;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One entry of a trace: a {@link Turn} or a {@link ToolCall}. More kinds may be added. */
public abstract class Step {
  private Step() {}

  /** One reply of a model. */
  public static final class Turn extends Step {
    private final String text;
    private final Usage usage;

    private Turn(String text, Usage usage) {
      this.text = text;
      this.usage = usage;
    }

    public static Turn of(String text, Usage usage) {
      return new Turn(requireNonNull(text, "text"), requireNonNull(usage, "usage"));
    }

    public String text() {
      return text;
    }

    public Usage usage() {
      return usage;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Turn that && text.equals(that.text) && usage.equals(that.usage);
    }

    @Override
    public int hashCode() {
      return Objects.hash(text, usage);
    }

    @Override
    public String toString() {
      return Text.quote(text) + " (" + usage + ")";
    }
  }

  /** One call of a tool, whether it was answered or refused. */
  public static final class ToolCall extends Step {
    private final String tool;
    private final Map<String, @Nullable Object> arguments;
    private final ToolResult result;

    private ToolCall(String tool, Map<String, @Nullable Object> arguments, ToolResult result) {
      this.tool = tool;
      this.arguments = arguments;
      this.result = result;
    }

    public static ToolCall of(String tool, Map<String, ?> arguments, ToolResult result) {
      return new ToolCall(requireNonNull(tool, "tool"), Json.plainObject(arguments), result);
    }

    public String tool() {
      return tool;
    }

    /** Returns the arguments; none if they were not a JSON object, which the result then says. */
    public Map<String, @Nullable Object> arguments() {
      return arguments;
    }

    public ToolResult result() {
      return result;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof ToolCall that
          && tool.equals(that.tool)
          && arguments.equals(that.arguments)
          && result.equals(that.result);
    }

    @Override
    public int hashCode() {
      return Objects.hash(tool, arguments, result);
    }

    @Override
    public String toString() {
      return Text.printable(
          tool + Json.write(arguments) + " -> " + Text.shorten(result.text(), 200));
    }
  }
}
