package dev.berth.langchain4j.internal.wire;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.berth.langchain4j.internal.chat.TokenCounts;
import dev.berth.langchain4j.internal.chat.ToolSchemas;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Anthropic's Messages API. */
final class AnthropicWire implements Wire {
  /** For want of a setting: the API needs a limit. */
  static final int OUTPUT_TOKENS = 16_384;

  @Override
  public String name() {
    return "anthropic";
  }

  @Override
  public String usualBaseUrl() {
    return "https://api.anthropic.com";
  }

  @Override
  public List<String> baseUrlVariables() {
    return List.of("ANTHROPIC_BASE_URL");
  }

  @Override
  public List<String> keyVariables() {
    return List.of("ANTHROPIC_API_KEY");
  }

  @Override
  public String path(String basePath, String model) {
    return basePath.replaceFirst("/v1(/messages)?$", "") + "/v1/messages";
  }

  @Override
  public Map<String, String> headers(String key) {
    return Maps.filterValues(
        Map.of("x-api-key", key, "anthropic-version", "2023-06-01"), value -> !value.isEmpty());
  }

  @Override
  public Map<String, @Nullable Object> body(
      ChatRequest request, Endpoint endpoint, @Nullable Double temperature) {
    Map<String, @Nullable Object> body = new LinkedHashMap<>();
    body.put("model", endpoint.model());
    body.put("max_tokens", endpoint.maxOutputTokens());
    body.put("messages", messages(request.messages()));
    if (!request.toolSpecifications().isEmpty()) {
      body.put(
          "tools",
          request.toolSpecifications().stream()
              .map(tool -> ImmutableMap.of(
                  "name",
                  tool.name(),
                  "description",
                  tool.description(),
                  "input_schema",
                  ToolSchemas.schema(tool)))
              .toList());
    }
    body.put("temperature", temperature);
    String effort = endpoint.reasoning();
    Integer budget = endpoint.reasoningTokens();
    if ("none".equals(effort) || "0".equals(effort)) {
      body.put("thinking", Map.of("type", "disabled"));
    } else if (budget != null) {
      body.put("thinking", ImmutableMap.of("type", "enabled", "budget_tokens", budget));
    } else if (effort != null) {
      body.put("thinking", Map.of("type", "adaptive"));
      body.put("output_config", Map.of("effort", effort));
    }
    return body;
  }

  private static List<Map<String, Object>> messages(List<ChatMessage> history) {
    List<Map<String, Object>> messages = new ArrayList<>();
    for (ChatMessage message : history) {
      if (message instanceof AiMessage reply) {
        messages.add(ImmutableMap.of("role", "assistant", "content", sentBack(reply)));
      } else if (message instanceof ToolExecutionResultMessage result) {
        Wire.addUserPart(
            messages,
            "content",
            ImmutableMap.of(
                "type",
                "tool_result",
                "tool_use_id",
                result.id(),
                "content",
                result.text(),
                "is_error",
                result.isError()));
      } else {
        Wire.addUserPart(
            messages,
            "content",
            ImmutableMap.of("type", "text", "text", ((UserMessage) message).singleText()));
      }
    }
    return messages;
  }

  /** Keeps each signed block of thought in its place among the calls. */
  private static List<Object> sentBack(AiMessage reply) {
    Iterator<ToolExecutionRequest> calls = reply.toolExecutionRequests().iterator();
    List<Object> blocks = new ArrayList<>();
    for (Node sent : Wire.asSent(
            reply, List.of(ImmutableMap.of("type", "text", "text", reply.text())))
        .items()) {
      Map<String, @Nullable Object> block = sent.members();
      String type = sent.get("type").text();
      if (type.equals("tool_use")) {
        ToolExecutionRequest call = calls.next();
        block.put("id", call.id());
        block.put("name", call.name());
        block.put("input", Node.parse(call.arguments()).value());
      }
      // The API may send a blank text block, but refuses one.
      if (!type.equals("text") || !sent.get("text").text().isBlank()) {
        blocks.add(block);
      }
    }
    return blocks;
  }

  @Override
  public ChatResponse.Builder read(Node body) {
    Node content = body.get("content");
    if (!(content.value() instanceof List)) {
      throw Wire.unfinished("it holds no content");
    }
    Draft draft = new Draft(content);
    for (Node block : content.items()) {
      switch (block.get("type").text()) {
        case "text" -> draft.text.append(block.get("text").text());
        case "thinking" -> draft.reasoning.append(block.get("thinking").text());
        case "tool_use" -> draft.addCall(block.get("id"), block.get("name"), block.get("input"));
        default -> {}
      }
    }
    String reason = body.get("stop_reason").text();
    FinishReason finish = switch (reason) {
      case "end_turn", "stop_sequence" -> FinishReason.STOP;
      case "tool_use" -> draft.calling();
      case "max_tokens", "model_context_window_exceeded" -> FinishReason.LENGTH;
      case "refusal" -> draft.blockedFor(reason);
      default -> throw Wire.unfinished(reason);
    };
    return draft.end(finish, body.get("model"));
  }

  @Override
  public TokenCounts counts(Node body) {
    Node usage = body.get("usage");
    Long fresh = usage.get("input_tokens").whole();
    long read = requireNonNullElse(usage.get("cache_read_input_tokens").whole(), 0L);
    long written = requireNonNullElse(usage.get("cache_creation_input_tokens").whole(), 0L);
    return TokenCounts.of(
        fresh == null ? null : fresh + read + written,
        read,
        usage.get("output_tokens").whole(),
        null);
  }
}
