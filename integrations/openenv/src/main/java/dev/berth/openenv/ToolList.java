package dev.berth.openenv;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.SubmitTool;
import dev.berth.eval.io.Json;
import dev.berth.eval.tool.ToolSpec;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Writes the tools that a client may call. */
final class ToolList {
  // Most episodes have the same tools, and writing them is most of the work of a reset.
  private static final LoadingCache<ToolSpec, Json.Written> WRITTEN = CacheBuilder.newBuilder()
      .maximumSize(1000)
      .build(CacheLoader.from(tool -> new Json.Written(Json.write(tool.toMap()))));

  private ToolList() {}

  static List<ToolSpec> of(Environment environment, SubmitTool submit) {
    return Stream.concat(environment.tools().specs().stream(), Stream.of(submit.spec()))
        .toList();
  }

  static List<Json.Written> write(Collection<ToolSpec> tools) {
    return tools.stream().map(WRITTEN::getUnchecked).toList();
  }
}
