package dev.berth.langchain4j.internal.wire;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import com.google.common.primitives.Doubles;
import dev.berth.eval.internal.Json;
import dev.berth.eval.internal.Secrets;
import dev.berth.eval.internal.Text;
import dev.berth.langchain4j.internal.chat.Fault;
import dev.berth.langchain4j.internal.chat.TokenCounts;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpHeaders;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Makes one request to a provider, with no retry and no time limit. An interrupt cancels it. */
public final class HttpChatModel implements ChatModel {

  private static final String HOW_TO_SEND_A_KEY =
      " (no key was sent to this server; name its variable with --api-key-env NAME,"
          + " or for a judge --judge-option api-key-env=NAME)";

  private final Endpoint endpoint;
  private final Transport transport;
  private volatile boolean prefersCold;
  private volatile boolean answered;

  /**
   * Makes a model that, if {@code prefersCold}, asks for temperature 0 unless another is set or the
   * server refuses.
   */
  public HttpChatModel(Endpoint endpoint, boolean prefersCold) {
    this.endpoint = endpoint;
    transport = new Transport(endpoint.address(), endpoint.wire.headers(endpoint.key));
    this.prefersCold = prefersCold && endpoint.temperature == null;
  }

  @Override
  public ChatResponse doChat(ChatRequest request) {
    boolean cold = prefersCold;
    boolean untried = !answered;
    try {
      return ask(merged(
          endpoint.wire.body(request, endpoint, cold ? Double.valueOf(0) : endpoint.temperature),
          endpoint.extraBody));
    } catch (Fault fault) {
      // Only at the start, so that a judge does not change within a run.
      if (cold
          && untried
          && fault.kind() == Fault.Kind.FATAL
          && String.valueOf(fault.getMessage()).contains("temperature")) {
        prefersCold = false;
        return doChat(request);
      }
      throw fault;
    }
  }

  private ChatResponse ask(Map<String, @Nullable Object> body) {
    HttpResponse<List<ByteBuffer>> response = send(Json.write(body));
    Body parsed = Body.read(response.body(), endpoint.key);
    Node json = parsed.json();
    String text = parsed.start();
    // Gemini may wrap an error in a list, and OpenRouter sends one with status 200.
    Node error = Stream.of(json, json.first(), json.get("choices").first())
        .map(one -> one.get("error"))
        .filter(Node::isPresent)
        .findFirst()
        .orElse(new Node(null));
    if (response.statusCode() == 200 && !error.isPresent()) {
      return read(json, text);
    }
    Fault fault = fault(response, text, error.isPresent() ? error : json);
    String said = String.valueOf(fault.getMessage());
    if (fault.kind() == Fault.Kind.CONTEXT_FULL
        && endpoint.wire instanceof OpenAiWire
        && body.containsKey("max_tokens")
        && said.matches(".*(max_tokens|completion|output).*")) {
      // Only the room for the reply is too much. Without it the server allows what is left, which
      // is less.
      return ask(Maps.filterKeys(body, name -> !name.equals("max_tokens")));
    }
    throw fault;
  }

  private ChatResponse read(Node json, String text) {
    if (!(json.value() instanceof Map)) {
      throw new Fault(
          Fault.Kind.PASSING,
          "the reply from " + endpoint.address() + " is no JSON object: "
              + Fault.shown(masked(text)));
    }
    answered = true;
    TokenCounts counts = endpoint.wire.counts(json);
    try {
      return endpoint.wire.read(json).tokenUsage(counts).build();
    } catch (Fault unfinished) {
      throw unfinished.billing(counts);
    }
  }

  /** Lays one object over another, at any depth, and leaves out what is null. */
  private static Map<String, @Nullable Object> merged(
      Map<String, @Nullable Object> under, Map<String, @Nullable Object> over) {
    Map<String, @Nullable Object> both = new LinkedHashMap<>(under);
    over.forEach((name, value) -> both.put(
        name,
        value instanceof Map
            ? merged(new Node(under.get(name)).members(), new Node(value).members())
            : value));
    both.values().removeIf(Objects::isNull);
    return both;
  }

  private HttpResponse<List<ByteBuffer>> send(String body) {
    try {
      return transport.post(body);
    } catch (IOException e) {
      throw transportFault(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Fault(Fault.Kind.PASSING, "the request was cancelled");
    }
  }

  private Fault transportFault(Throwable failure) {
    String cause =
        failure.getMessage() == null ? "" : ": " + Fault.shown(masked(failure.getMessage()));
    boolean unreachable = failure instanceof ConnectException
        || failure instanceof HttpConnectTimeoutException
        || failure instanceof SSLException;
    return unreachable
        ? new Fault(Fault.Kind.UNREACHABLE, "cannot connect to " + endpoint.address() + cause)
        : new Fault(
            Fault.Kind.PASSING, "the connection to " + endpoint.address() + " failed" + cause);
  }

  private Fault fault(HttpResponse<?> response, String body, Node error) {
    int status = response.statusCode();
    if (status / 100 == 2) {
      Long code = error.get("code").whole();
      status = code != null && 400 <= code && code < 600 ? code.intValue() : 502;
    }
    String message = Text.strip(error.get("message").text() + error.text() + " "
        + error.get("metadata").get("raw").text());
    String said = message.isEmpty() ? body : message;
    // Not the whole body, which may repeat the request or the model's own words.
    String gist = Stream.of("code", "type", "status", "details")
        .map(name -> error.get(name).json())
        .collect(joining(" ", said + " ", ""));
    String advice = switch (status) {
      case 401, 403 ->
        endpoint.key.isEmpty()
            ? HOW_TO_SEND_A_KEY
            : " (check the key in " + endpoint.keyVariables().iterator().next() + ")";
      case 301, 302, 307, 308, 404, 405 ->
        " (check the model's name, and the address " + endpoint.address() + ")";
      default -> "";
    };
    return Fault.ofStatus(
        status, gist, Text.shorten(masked(said), 250) + advice, retryAfter(response.headers()));
  }

  private static Duration retryAfter(HttpHeaders headers) {
    Duration precise = headers
        .firstValue("retry-after-ms")
        .map(Doubles::tryParse)
        .map(millis -> Fault.seconds(millis / 1000))
        .orElse(Duration.ZERO);
    String value = headers.firstValue("retry-after").orElse("0").strip();
    Double seconds = Doubles.tryParse(value);
    // A date is on the server's clock, which may differ from this one.
    Duration asked = seconds != null
        ? Fault.seconds(seconds)
        : date(value)
            .map(until -> Duration.between(
                headers.firstValue("date").flatMap(HttpChatModel::date).orElseGet(Instant::now),
                until))
            .orElse(Duration.ZERO);
    return Collections.max(List.of(precise, asked));
  }

  private static Optional<Instant> date(String text) {
    try {
      return Optional.of(Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(text)));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  private String masked(String text) {
    return Secrets.mask(text, endpoint.key);
  }
}
