package dev.berth.openenv;

import static java.util.stream.Collectors.toSet;

import dev.berth.eval.agent.Environment;
import dev.berth.eval.tool.Parameter;
import dev.berth.eval.tool.ToolSpec;
import dev.berth.eval.tool.ValueType;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The tool that ends an episode. */
record Submit(ToolSpec spec) {
  private static final String ANSWER = "answer";

  /** The task's own tools keep their names, since its instruction may use them. */
  static Submit in(Environment environment) {
    Set<String> taken = environment.tools().specs().stream().map(ToolSpec::name).collect(toSet());
    String name = "submit";
    while (taken.contains(name)) {
      name = "berth_" + name;
    }
    return new Submit(ToolSpec.of(
        name,
        "Hands in your work, and ends the task.",
        ValueType.STRING,
        environment.outputs().isEmpty()
            ? Parameter.required(ANSWER, ValueType.STRING, "The final answer, and nothing else.")
            : Parameter.optional(
                ANSWER,
                ValueType.STRING,
                "The final answer. Leave it out if your work is in "
                    + String.join(", ", environment.outputs()) + ".")));
  }

  /** Describes all that a client may call. */
  static List<Map<String, Object>> withToolsOf(Environment environment) {
    return Stream.concat(environment.tools().specs().stream(), Stream.of(in(environment).spec))
        .map(ToolSpec::toMap)
        .toList();
  }

  /** Returns nothing if the arguments do not fit. A whole number has one spelling, so it does. */
  Optional<String> answerIn(Object arguments) {
    if (!(arguments instanceof Map<?, ?> named) || !Set.of(ANSWER).containsAll(named.keySet())) {
      return Optional.empty();
    }
    Object given = named.get(ANSWER);
    if (given == null) {
      return spec.parameters().get(0).isRequired() ? Optional.empty() : Optional.of("");
    }
    return given instanceof String || given instanceof Long || given instanceof BigInteger
        ? Optional.of(given.toString())
        : Optional.empty();
  }
}
