package dev.berth.openenv;

import com.google.common.collect.ImmutableMap;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.Text;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;
import org.jspecify.annotations.Nullable;

/**
 * OpenEnv's two WebSocket endpoints: {@code /ws} for its messages, and {@code /mcp} for JSON-RPC.
 */
record WebSockets(Sessions sessions, JsonRpc rpc, Executor workers) {
  void addTo(ServerWebSocketContainer container) {
    // A client's pings would keep Jetty's clock from running out, so the sessions have their own.
    container.setIdleTimeout(Duration.ZERO);
    container.setMaxTextMessageSize(-1);
    for (String path : List.of("/ws", "/mcp")) {
      container.addMapping(path, (request, response, callback) -> {
        // Compression costs more than a step does, and a buffer for each connection.
        response.setExtensions(List.of());
        return new Connection(
            this,
            path.equals("/mcp"),
            Request.extractQueryParameters(request).getValue("session_id"));
      });
    }
  }

  /**
   * Public only because Jetty calls it by reflection.
   *
   * <p>Messages are answered in order on other threads, so that pings are answered while a judge
   * works. Reading stops while two await their replies, so a client that floods fills no heap.
   */
  public static final class Connection
      extends org.eclipse.jetty.websocket.api.Session.Listener.Abstract {
    private static final Pattern STEP = Pattern.compile("\\{\"type\": ?\"step\"");

    private final WebSockets server;
    private final boolean speaksRpc;
    private final @Nullable String joined;
    private final StringBuilder parts = new StringBuilder();
    private boolean tooLarge;
    private volatile @Nullable Session session;
    private volatile CompletableFuture<?> answered = CompletableFuture.completedFuture(null);

    Connection(WebSockets server, boolean speaksRpc, @Nullable String joined) {
      this.server = server;
      this.speaksRpc = speaksRpc;
      this.joined = joined;
    }

    @Override
    public void onWebSocketOpen(org.eclipse.jetty.websocket.api.Session socket) {
      super.onWebSocketOpen(socket);
      try {
        Session own = joined == null ? server.sessions.create() : server.sessions.withId(joined);
        own.attach(() -> hangUp("the session is closed"));
        session = own;
      } catch (Refusal refusal) {
        socket.sendText(Json.write(error(refusal)), Callback.NOOP);
        hangUp(refusal.code.name());
      }
      socket.demand();
    }

    @Override
    public void onWebSocketPartialText(String part, boolean last) {
      tooLarge |= parts.length() + part.length() > Message.MAX_SIZE;
      if (!last) {
        parts.append(tooLarge ? "" : part);
        readOn();
        return;
      }
      String text = tooLarge ? null : parts.isEmpty() ? part : parts + part;
      tooLarge = false;
      parts.setLength(0);
      parts.trimToSize();
      enqueue(() -> {
        if (text == null) {
          throw Message.tooLarge();
        }
        return text;
      });
    }

    @Override
    public void onWebSocketPartialBinary(ByteBuffer part, boolean last, Callback done) {
      done.succeed();
      if (last) {
        enqueue(() -> {
          throw Refusal.invalid("expected a text message, found a binary one");
        });
      } else {
        readOn();
      }
    }

    /** On another thread, since a long message would keep the one that reads for all. */
    private void readOn() {
      server.workers.execute(getSession()::demand);
    }

    private void enqueue(Supplier<String> text) {
      CompletableFuture<?> earlier = answered;
      answered = earlier.thenComposeAsync(unused -> answer(text), server.workers);
      var unused = earlier.thenRun(getSession()::demand);
    }

    private CompletableFuture<?> answer(Supplier<String> text) {
      CompletableFuture<@Nullable Void> sent = new CompletableFuture<>();
      Session own = session;
      Object reply;
      try {
        reply = own == null
            ? null
            : speaksRpc
                ? server.rpc.answer(() -> Message.parse(text.get()), own)
                : reply(text.get(), own);
      } catch (RuntimeException | Error e) {
        reply = error(Refusal.of(e));
      }
      if (reply == null) {
        leave();
        hangUp("");
        sent.complete(null);
      } else {
        getSession()
            .sendText(
                Json.write(reply),
                Callback.from(() -> sent.complete(null), lost -> sent.complete(null)));
      }
      return sent;
    }

    /** Returns null if the client says goodbye. */
    private @Nullable Object reply(String text, Session own) {
      Message message;
      try {
        message = Message.parse(text);
      } catch (Refusal unreadable) {
        // Python passes on what a model wrote, such as NaN, though that is no JSON.
        if (STEP.matcher(text).lookingAt()) {
          return typed(
              "observation", own.refuse(String.valueOf(unreadable.getMessage())).toMap());
        }
        throw unreadable;
      }
      String type = message.requiredText("type");
      return switch (type) {
        case "reset" -> typed("observation", own.reset(message.object("data")).toMap());
        case "step" -> typed("observation", own.step(message.object("data")).toMap());
        case "state" -> typed("state", own.state());
        case "mcp" -> typed("mcp", server.rpc.answer(() -> message.object("data"), own));
        case "close" -> null;
        default ->
          throw new Refusal(
              Refusal.Code.UNKNOWN_TYPE,
              "unknown type " + Text.quote(type) + "; expected reset, step, state, mcp or close");
      };
    }

    private Object error(Refusal refusal) {
      return speaksRpc ? JsonRpc.error(null, refusal) : typed("error", refusal.toMap());
    }

    private static Object typed(String type, Object data) {
      return ImmutableMap.of("type", type, "data", data);
    }

    private void hangUp(String reason) {
      // So that a client which never confirms the close does not keep the socket.
      getSession().setIdleTimeout(Duration.ofSeconds(30));
      getSession().close(StatusCode.NORMAL, reason, Callback.NOOP);
    }

    @Override
    public void onWebSocketError(Throwable lost) {
      // The close that follows ends the episode.
    }

    @Override
    public void onWebSocketClose(int status, String reason, Callback done) {
      // After the messages that came first, since one may be a submission.
      var unused = answered.whenCompleteAsync((sent, failure) -> leave(), server.workers);
      done.succeed();
    }

    /** A session that was made over HTTP outlives its WebSocket, though its episode does not. */
    private void leave() {
      Session own = session;
      session = null;
      if (own != null) {
        own.detach();
        if (joined == null) {
          server.sessions.close(own, "it disconnected");
        }
      }
    }
  }
}
