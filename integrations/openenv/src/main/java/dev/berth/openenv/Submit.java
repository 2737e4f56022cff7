package dev.berth.openenv;

import static dev.berth.eval.agent.SubmitTool.ANSWER;

import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.SubmitTool;
import dev.berth.eval.tool.ToolSpec;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The tool that ends an episode. */
record Submit(ToolSpec spec) {
  static Submit in(Environment environment) {
    return new Submit(SubmitTool.offerIn(environment));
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
