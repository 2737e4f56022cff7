package dev.berth.mcp.internal.coding;

import dev.berth.mcp.CodingProgram;
import dev.berth.mcp.CodingSession;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Google's Gemini CLI. */
public final class GeminiCli implements CodingProgram {
  @Override
  public String name() {
    return "gemini-cli";
  }

  @Override
  public String executable() {
    return "gemini";
  }

  @Override
  public String installCommand() {
    return "npm install -g @google/gemini-cli";
  }

  @Override
  public String provider() {
    return "gemini";
  }

  @Override
  public List<String> efforts() {
    return List.of("minimal", "low", "medium", "high");
  }

  @Override
  public List<String> arguments(CodingSession session, Optional<String> effort) throws IOException {
    // It would start a second copy of itself, with a heap for the whole machine.
    session.set("GEMINI_CLI_NO_RELAUNCH", "true");
    String thinking =
        effort.map(level -> """
        {"match": {"overrideScope": "core"},
         "modelConfig": {"generateContentConfig": {"thinkingConfig": {"thinkingLevel": "%s"}}}}
        """.formatted(level.toUpperCase(Locale.ROOT))).orElse("");
    session.write(".gemini/settings.json", """
        {
          "security": {"auth": {"selectedType": "gemini-api-key"}},
          "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
          "privacy": {"usageStatisticsEnabled": false},
          "model": {"requestTimeoutMs": 86400000},
          "tools": {"exclude": ["google_web_search", "web_fetch"]},
          "mcpServers": {"berth": {"httpUrl": "%s", "trust": true}},
          "modelConfigs": {"customOverrides": [%s]}
        }
        """.formatted(session.mcpUrl(), thinking));
    return List.of(
        "--model=" + session.model(),
        "--skip-trust",
        "--approval-mode=yolo",
        "--output-format=stream-json");
  }

  @Override
  public Optional<String> finalMessage(List<Map<String, @Nullable Object>> events) {
    StringBuilder message = new StringBuilder();
    boolean finished = false;
    for (Map<String, @Nullable Object> event : events) {
      finished = "result".equals(event.get("type")) && "success".equals(event.get("status"));
      if ("assistant".equals(event.get("role"))) {
        message.append(Objects.toString(event.get("content"), ""));
      } else if (String.valueOf(event.get("type")).startsWith("tool_")) {
        // What came before a tool call was a remark on the way.
        message.setLength(0);
      }
    }
    return finished ? Optional.of(message.toString()) : Optional.empty();
  }
}
