package dev.berth.openenv;

import com.google.common.base.Splitter;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.berth.eval.io.Fields;
import dev.berth.eval.io.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;

/** A WebSocket client of the JDK's, which waits for each reply. */
final class Client implements AutoCloseable {
  static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  static final String CLOSED = "(closed)";
  static final String PONG = "(pong)";

  final WebSocket socket;
  private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();

  Client(OpenEnvServer server) {
    this(server, "/ws", HTTP.newWebSocketBuilder());
  }

  Client(OpenEnvServer server, String path, WebSocket.Builder builder) {
    URI address = URI.create("ws://" + server.address().getAuthority() + path);
    socket = builder
        .buildAsync(address, new WebSocket.Listener() {
          private final StringBuilder parts = new StringBuilder();

          @Override
          public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            parts.append(part);
            if (last) {
              replies.add(parts.toString());
              parts.setLength(0);
            }
            from.request(1);
            return null;
          }

          @Override
          public CompletionStage<?> onPong(WebSocket from, ByteBuffer message) {
            replies.add(PONG);
            from.request(1);
            return null;
          }

          @Override
          public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
            replies.add(CLOSED);
            return null;
          }
        })
        .join();
  }

  String next() {
    return Uninterruptibles.takeUninterruptibly(replies);
  }

  void post(String text) {
    socket.sendText(text, true).join();
  }

  String send(String text) {
    post(text);
    return next();
  }

  String reset(String data) {
    return send("{\"type\":\"reset\",\"data\":" + data + "}");
  }

  String call(String tool, Map<String, ?> arguments) {
    return send(calling(tool, arguments));
  }

  static String calling(String tool, Map<String, ?> arguments) {
    return Json.write(Map.of(
        "type",
        "step",
        "data",
        Map.of("type", "call_tool", "tool_name", tool, "arguments", arguments)));
  }

  String submit(Object answer) {
    return call("submit", Map.of("answer", answer));
  }

  String state() {
    return send("{\"type\":\"state\"}");
  }

  /** Returns the member of a reply at a path such as {@code data.reward}. */
  static Object at(String json, String path) {
    Object value = Fields.parse("a reply", json).asMap();
    for (String name : Splitter.on('.').split(path)) {
      value = ((Map<?, ?>) value).get(name);
    }
    return value;
  }

  @Override
  public void close() {
    socket.abort();
  }
}
