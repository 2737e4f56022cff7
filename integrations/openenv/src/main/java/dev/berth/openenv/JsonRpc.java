package dev.berth.openenv;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.berth.eval.io.Text;
import dev.berth.eval.tool.ToolResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** OpenEnv's dialect of MCP: tools, and sessions that are named in the parameters. */
record JsonRpc(Catalogue catalogue, Sessions sessions) {
  private static final int INVALID_REQUEST = -32600;
  private static final String SESSION_ID = "session_id";

  /** @param own the session of the WebSocket that the request came over, if it did */
  Map<String, @Nullable Object> answer(Supplier<Message> sent, @Nullable Session own) {
    Object id = null;
    try {
      Message request = sent.get();
      id = request.get("id");
      if (!"2.0".equals(request.get("jsonrpc"))
          || !(request.get("method") instanceof String method)) {
        return reply(
            id,
            "error",
            Map.of("code", INVALID_REQUEST, "message", "expected a JSON-RPC 2.0 request"));
      }
      return reply(id, "result", result(method, request.object("params"), own));
    } catch (RuntimeException e) {
      return error(id, Refusal.of(e));
    }
  }

  static Map<String, @Nullable Object> error(@Nullable Object id, Refusal refusal) {
    return reply(
        id,
        "error",
        ImmutableMap.of(
            "code", refusal.code.rpcCode,
            "message", String.valueOf(refusal.getMessage()),
            "data", refusal.toMap()));
  }

  private static Map<String, @Nullable Object> reply(
      @Nullable Object id, String kind, Object body) {
    Map<String, @Nullable Object> reply = new LinkedHashMap<>();
    reply.put("jsonrpc", "2.0");
    reply.put("id", id);
    reply.put(kind, body);
    return reply;
  }

  private Object result(String method, Message params, @Nullable Session own) {
    Optional<Session> session =
        Optional.ofNullable(own).or(() -> params.text(SESSION_ID).map(sessions::withId));
    Supplier<Session> required = () -> session.orElseThrow(() -> Message.missing(SESSION_ID));
    return switch (method) {
      case "openenv/session/create" ->
        Map.of(SESSION_ID, (own != null ? own : sessions.create()).id);
      case "openenv/session/close" -> {
        if (own != null) {
          throw Refusal.invalid("to close the session of a WebSocket, close the WebSocket");
        }
        sessions.close(required.get(), "it closed its session");
        yield ImmutableMap.of(SESSION_ID, required.get().id, "closed", true);
      }
      case "tools/list" ->
        Map.of("tools", session.map(Session::tools).orElseGet(catalogue.first()::tools));
      case "tools/call" -> called(required.get().call(params.requiredText("name"), params));
      default ->
        throw new Refusal(Refusal.Code.UNKNOWN_TYPE, "no method is named " + Text.quote(method));
    };
  }

  private static Map<String, Object> called(Observation observation) {
    if (observation.fields().get("error") instanceof Map<?, ?> error) {
      throw Refusal.invalid(String.valueOf(error.get("message")));
    }
    ToolResult result = ToolResult.of(requireNonNull(observation.fields().get("result")));
    return ImmutableMap.of(
        "content", List.of(ImmutableMap.of("type", "text", "text", result.text())),
        "data", result.value(),
        "is_error", false);
  }
}
