package dev.berth.eval.agent;

import static java.util.stream.Collectors.toSet;

import dev.berth.eval.tool.Parameter;
import dev.berth.eval.tool.ToolSpec;
import dev.berth.eval.tool.ValueType;
import java.util.Set;

/**
 * The tool that takes the answer of an agent that calls in from outside, and so cannot return one.
 */
public final class SubmitTool {
  /** The name of its one parameter. */
  public static final String ANSWER = "answer";

  private SubmitTool() {}

  /** Describes the tool, and notes in the trace that the agent has it. */
  public static ToolSpec offerIn(Environment environment) {
    ToolSpec submit = of(environment);
    environment.trace().noteSubmitTool(submit);
    return submit;
  }

  /**
   * Describes the tool. It is named {@code submit}, unless one of the task's tools is: those keep
   * their names, since the instruction may use them.
   */
  public static ToolSpec of(Environment environment) {
    Set<String> taken = environment.tools().specs().stream().map(ToolSpec::name).collect(toSet());
    String name = "submit";
    while (taken.contains(name)) {
      name = "berth_" + name;
    }
    return ToolSpec.of(
        name,
        "Hands in your work. Call it once, last: only the first submission counts.",
        ValueType.STRING,
        environment.outputs().isEmpty()
            ? Parameter.required(ANSWER, ValueType.STRING, "The final answer, and nothing else.")
            : Parameter.optional(
                ANSWER,
                ValueType.STRING,
                "The final answer. Leave it out if your work is in "
                    + String.join(", ", environment.outputs()) + "."));
  }
}
