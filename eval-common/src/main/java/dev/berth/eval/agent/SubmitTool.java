package dev.berth.eval.agent;

import static java.util.stream.Collectors.toSet;

import dev.berth.eval.io.Text;
import dev.berth.eval.tool.Parameter;
import dev.berth.eval.tool.ToolException;
import dev.berth.eval.tool.ToolSpec;
import dev.berth.eval.tool.ValueType;
import java.math.BigInteger;
import java.util.Map;
import java.util.Set;

/**
 * The tool that takes the answer of an agent that calls in from outside, and so cannot return one.
 */
public final class SubmitTool {
  /** The name of its one parameter. */
  public static final String ANSWER = "answer";

  private final ToolSpec spec;

  private SubmitTool(ToolSpec spec) {
    this.spec = spec;
  }

  /** Makes the tool, and notes in the trace that the agent has it. */
  public static SubmitTool offerIn(Environment environment) {
    SubmitTool submit = of(environment);
    environment.trace().rebrief(shown -> shown.withSubmitTool(submit.spec));
    return submit;
  }

  /**
   * Makes the tool. It is named {@code submit}, unless one of the task's tools is: those keep their
   * names, since the instruction may use them.
   */
  public static SubmitTool of(Environment environment) {
    Set<String> taken = environment.tools().specs().stream().map(ToolSpec::name).collect(toSet());
    String name = "submit";
    while (taken.contains(name)) {
      name = "berth_" + name;
    }
    return new SubmitTool(ToolSpec.of(
        name,
        "Hands in your work. Call it once, last: only the first submission counts.",
        ValueType.STRING,
        environment.outputs().isEmpty()
            ? Parameter.required(ANSWER, ValueType.STRING, "The final answer, and nothing else.")
            : Parameter.optional(
                ANSWER,
                ValueType.STRING,
                "The final answer. Leave it out if your work is in "
                    + String.join(", ", environment.outputs()) + ".")));
  }

  /**
   * Returns the trial with an instruction that asks for the tool. A task's own may ask for a reply,
   * which a server never sees.
   */
  public Environment askedForIn(Environment environment) {
    return environment.withInstruction(
        environment.instruction().stripTrailing() + "\n\nHand in your work by calling the tool `"
            + name() + "`. A reply in text is not seen.");
  }

  public ToolSpec spec() {
    return spec;
  }

  public String name() {
    return spec.name();
  }

  /**
   * Reads the answer from the arguments of a call, whatever their shape. Like any tool, it takes
   * them as JSON text too.
   *
   * @throws ToolException for the agent to read, if they do not fit
   */
  public String answerIn(Object arguments) {
    if (!((arguments instanceof String json ? parsed(json) : arguments) instanceof Map<?, ?> named)
        || !Set.of(ANSWER).containsAll(named.keySet())) {
      throw refusal("found " + Text.quote(arguments) + "; call " + spec.signature());
    }
    Object given = named.get(ANSWER);
    if (given == null) {
      if (spec.parameters().get(0).isRequired()) {
        throw refusal("the answer is missing");
      }
      return "";
    }
    // A whole number has one spelling, so it converts without loss.
    if (given instanceof String
        || given instanceof Integer
        || given instanceof Long
        || given instanceof BigInteger) {
      return given.toString();
    }
    throw refusal("the answer must be a string, got " + Text.quote(given));
  }

  private Map<?, ?> parsed(String json) {
    try {
      return Toolbox.parse(json);
    } catch (IllegalArgumentException e) {
      throw refusal(e.getMessage() + "; call " + spec.signature());
    }
  }

  /** Tells the agent that its call did not count, so that it tries again. */
  public static ToolException refusal(String reason) {
    return ToolException.invalidArgument("nothing was submitted: " + reason);
  }
}
