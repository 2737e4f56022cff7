package dev.berth.openenv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Table;
import com.google.common.collect.TreeBasedTable;
import com.google.common.io.ByteStreams;
import com.google.common.io.Resources;
import dev.berth.eval.io.Fields;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.Text;
import dev.berth.eval.io.Version;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * OpenEnv's HTTP endpoints: descriptions, the task API, JSON-RPC, and episodes by a session's id.
 */
final class HttpApi extends Handler.Abstract {
  private static final String SESSION_ID = "session_id";
  // The version of OpenEnv's HTTP API, which its validator reads.
  private static final String API_VERSION = "1.0.0";

  private final Catalogue catalogue;
  private final Sessions sessions;
  private final Table<String, String, Function<Request, Object>> routes = TreeBasedTable.create();

  HttpApi(Catalogue catalogue, Sessions sessions, JsonRpc rpc) {
    this.catalogue = catalogue;
    this.sessions = sessions;
    String name = catalogue.benchmark;
    get("/health", () -> Map.of("status", "healthy"));
    get(
        "/metadata",
        () -> ImmutableMap.of(
            "name",
            name,
            "description",
            "The tasks of " + name + ", served by Berth.",
            "version",
            Version.current()));
    get("/schema", HttpApi::schemas);
    get("/openapi.json", this::openApi);
    get("/list_environments", () -> List.of(name));
    get(
        "/" + name + "/splits",
        () -> Lists.transform(
            catalogue.splits(),
            split -> ImmutableMap.of("name", split.name(), "type", split.name())));
    ofSplit("num_tasks", (split, asked) -> Map.of("num_tasks", split.size()));
    ofSplit(
        "task",
        (split, asked) -> Map.of(
            "task",
            split.describe(asked.whole("index").orElseThrow(() -> Message.missing("index")))));
    ofSplit(
        "tasks",
        (split, asked) -> ImmutableMap.of(
            "tasks", split.describe(Optional.empty(), Optional.empty()), "env_name", name));
    ofSplit(
        "task_range",
        (split, asked) ->
            Map.of("tasks", split.describe(asked.whole("start"), asked.whole("stop"))));
    routes.put("/mcp", "POST", request -> rpc.answer(() -> body(request), null));
    routes.put("/reset", "POST", request -> reset(body(request)));
    routes.put("/step", "POST", request -> step(body(request)));
    routes.put(
        "/state",
        "GET",
        request -> Optional.ofNullable(Request.extractQueryParameters(request).getValue(SESSION_ID))
            .map(id -> sessions.withId(id).state())
            .orElse(Map.of("step_count", 0)));
  }

  private void get(String path, Supplier<Object> reply) {
    routes.put(path, "GET", request -> reply.get());
  }

  private void ofSplit(String path, BiFunction<Split, Message, Object> reply) {
    routes.put("/" + catalogue.benchmark + "/" + path, "POST", request -> {
      Message asked = body(request);
      return reply.apply(catalogue.named(asked.requiredText("split")), asked);
    });
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    String path = request.getHttpURI().getDecodedPath();
    Function<Request, Object> route = routes.get(path, request.getMethod());
    if (route == null) {
      String methods = String.join(" or ", routes.row(path).keySet());
      return send(
          response,
          callback,
          methods.isEmpty() ? HttpStatus.NOT_FOUND_404 : HttpStatus.METHOD_NOT_ALLOWED_405,
          Map.of(
              "detail",
              methods.isEmpty()
                  ? "no such endpoint; see /openapi.json"
                  : "this endpoint takes " + methods));
    }
    // A connection that waits for a judge is not idle.
    request.addIdleTimeoutListener(timeout -> false);
    try {
      return send(response, callback, HttpStatus.OK_200, route.apply(request));
    } catch (RuntimeException | Error e) {
      Refusal refusal = Refusal.of(e);
      return send(response, callback, refusal.code.httpStatus, Map.of("detail", refusal.toMap()));
    }
  }

  static boolean send(Response response, Callback callback, int status, Object body) {
    response.setStatus(status);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
    Content.Sink.write(response, true, Json.write(body), callback);
    return true;
  }

  private static Message body(Request request) {
    try (InputStream in = Request.asInputStream(request)) {
      byte[] bytes = in.readNBytes(Message.MAX_SIZE + 1);
      if (bytes.length > Message.MAX_SIZE) {
        // A client that is still sending would see a broken connection, and not the error.
        ByteStreams.exhaust(ByteStreams.limit(in, 64L * Message.MAX_SIZE));
        throw Message.tooLarge();
      }
      return Message.parse(
          bytes.length == 0
              ? "{}"
              : UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (IOException e) {
      throw new Refusal(Refusal.Code.INVALID_JSON, "the body is cut short, or is not UTF-8");
    }
  }

  /** Plain HTTP has no connection to hold a session, so each episode gets one of its own. */
  private Object reset(Message request) {
    Session session = sessions.create();
    try {
      Map<String, @Nullable Object> reply = session.reset(request).toMap();
      reply.put("metadata", Map.of(SESSION_ID, session.id));
      return reply;
    } catch (RuntimeException e) {
      sessions.close(session, "its reset failed");
      throw e;
    }
  }

  private Object step(Message request) {
    Session session = sessions.withId(request.requiredText(SESSION_ID));
    try {
      return session.step(request.object("action")).toMap();
    } finally {
      if (session.isConcluded()) {
        sessions.close(session, "its episode has ended");
      }
    }
  }

  private Object openApi() {
    return ImmutableMap.of(
        "openapi", "3.1.0",
        "info", ImmutableMap.of("title", "Berth's OpenEnv server", "version", API_VERSION),
        "paths",
            Maps.transformValues(
                routes.rowMap(),
                methods -> Maps.toMap(
                    Iterables.transform(methods.keySet(), Text::lower), method -> Map.of())));
  }

  private static Object schemas() {
    try {
      URL file = Resources.getResource(HttpApi.class, "schemas.json");
      return Fields.parse("schemas.json", Resources.toString(file, UTF_8)).asMap();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
