package dev.berth.openenv;

import static dev.berth.eval.agent.SubmitTool.ANSWER;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.SubmitTool;
import dev.berth.eval.io.Json;
import dev.berth.eval.tool.ToolSpec;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The tool that ends an episode. */
record Submit(ToolSpec spec) {
  // Most episodes have the same tools, and writing them is most of the work of a reset.
  private static final LoadingCache<ToolSpec, Json.Written> WRITTEN = CacheBuilder.newBuilder()
      .maximumSize(1000)
      .build(CacheLoader.from(tool -> new Json.Written(Json.write(tool.toMap()))));

  static Submit in(Environment environment) {
    return new Submit(SubmitTool.offerIn(environment));
  }

  /** Lists all that a client may call. */
  static List<ToolSpec> withToolsOf(Environment environment) {
    return Stream.concat(environment.tools().specs().stream(), Stream.of(in(environment).spec))
        .toList();
  }

  static List<Json.Written> describe(Collection<ToolSpec> tools) {
    return tools.stream().map(WRITTEN::getUnchecked).toList();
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
