package dev.berth.mcp.internal.coding;

import dev.berth.mcp.CodingProgram;
import dev.berth.mcp.CodingSession;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** OpenAI's Codex CLI. */
public final class Codex implements CodingProgram {

  @Override
  public String name() {
    return "codex";
  }

  @Override
  public String executable() {
    return "codex";
  }

  @Override
  public String installCommand() {
    return "npm install -g @openai/codex";
  }

  @Override
  public String provider() {
    return "openai";
  }

  @Override
  public List<String> efforts() {
    return List.of("none", "minimal", "low", "medium", "high", "xhigh", "max");
  }

  @Override
  public List<String> arguments(CodingSession session, Optional<String> effort) throws IOException {
    String reasoning =
        effort.map(level -> "model_reasoning_effort = \"" + level + "\"").orElse("");
    session.write(".codex/config.toml", """
      model_provider = "berth"
      web_search = "disabled"
      model_reasoning_summary = "auto"
      check_for_update_on_startup = false
      %s

      [analytics]
      enabled = false

      [features]
      apps = false
      image_generation = false
      plugins = false

      [model_providers.berth]
      name = "berth"
      base_url = "%s"
      env_key = "OPENAI_API_KEY"
      wire_api = "responses"
      stream_idle_timeout_ms = 86400000

      [mcp_servers.berth]
      url = "%s"
      required = true
      startup_timeout_sec = 600
      tool_timeout_sec = 86400
      """.formatted(
            reasoning, session.variable("OPENAI_BASE_URL"), session.mcpUrl()));
    return List.of(
        "exec",
        "--json",
        "--model=" + session.model(),
        "--skip-git-repo-check",
        "--dangerously-bypass-approvals-and-sandbox",
        "-");
  }

  @Override
  public Optional<String> finalMessage(List<Map<String, @Nullable Object>> events) {
    String message = "";
    boolean finished = false;
    for (Map<String, @Nullable Object> event : events) {
      finished = "turn.completed".equals(event.get("type"));
      if ("item.completed".equals(event.get("type"))
          && event.get("item") instanceof Map<?, ?> item) {
        message = "agent_message".equals(item.get("type"))
            ? Objects.toString(item.get("text"), "")
            : message;
      } else if ("item.started".equals(event.get("type"))) {
        // What came before a tool call was a remark on the way.
        message = "";
      }
    }
    return finished ? Optional.of(message) : Optional.empty();
  }
}
