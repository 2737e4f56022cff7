package dev.berth.langchain4j.internal.wire;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.internal.Json;
import dev.berth.eval.internal.Secrets;
import dev.berth.eval.internal.Text;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.plugin.internal.Settings;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model at an address, with its key and settings. */
public final class Endpoint {
  private static final List<Wire> WIRES =
      List.of(new OpenAiWire(), new AnthropicWire(), new GeminiWire());
  private static final int MOST_TOKENS = 10_000_000;

  final Wire wire;
  final String key;
  final @Nullable Double temperature;
  final Map<String, @Nullable Object> extraBody;
  private final String model;
  private final URI address;
  private final List<String> keyVariables;
  private final @Nullable String reasoning;
  private final @Nullable Integer maxOutputTokens;

  private Endpoint(Wire wire, String model, Options options, Map<String, String> environment) {
    this.wire = wire;
    this.model = model;
    URI base = baseUrl(options
        .get(Options.BASE_URL)
        .or(() -> firstSet(wire.baseUrlVariables(), environment))
        .orElse(wire.usualBaseUrl()));
    address = URI.create(base.getScheme() + "://" + base.getRawAuthority()
        + wire.path(CharMatcher.is('/').trimTrailingFrom(base.getRawPath()), model));
    keyVariables = options.get(Options.API_KEY_ENV).map(List::of).orElse(wire.keyVariables());
    key = key(options, environment);

    Settings settings = new Settings(options);
    temperature = settings.number(Options.TEMPERATURE, 0, 2).orElse(null);
    reasoning = options.get(Options.REASONING).map(Text::strip).map(Text::lower).orElse(null);
    boolean takesBudget = !(wire instanceof OpenAiWire);
    if (reasoning != null
        && !reasoning.matches(
            "none|minimal|low|medium|high|xhigh|max" + (takesBudget ? "|\\d{1,7}" : ""))) {
      throw settings.refusal(
          Options.REASONING,
          "none, minimal, low, medium, high, xhigh or max"
              + (takesBudget ? ", or a number of tokens" : ""));
    }
    maxOutputTokens = settings
        .whole(Options.MAX_OUTPUT_TOKENS, 1, MOST_TOKENS)
        .orElse(
            wire instanceof AnthropicWire
                ? AnthropicWire.OUTPUT_TOKENS + requireNonNullElse(reasoningTokens(), 0)
                : null);
    Secrets.requireNoKeyIn(
        "--" + Options.EXTRA_BODY, options.get(Options.EXTRA_BODY).orElse(""), environment);
    Node extra = Node.parse(options.get(Options.EXTRA_BODY).orElse("{}"));
    if (!(extra.value() instanceof Map)
        || Stream.of("model", "messages", "contents", "tools", "stream")
            .anyMatch(name -> extra.get(name).isPresent())) {
      throw settings.refusal(
          Options.EXTRA_BODY,
          "a JSON object that leaves the model, the messages, the tools and streaming alone");
    }
    extraBody = extra.members();
  }

  /**
   * Reads {@code provider/model} and its options.
   *
   * @throws InputException if no request could succeed
   */
  public static Endpoint of(String name, Options options, Map<String, String> environment) {
    List<String> sides = Splitter.on('/').limit(2).trimResults().splitToList(name);
    Wire wire = WIRES.stream()
        .filter(one -> one.name().equals(Text.lower(sides.get(0)))
            && sides.size() == 2
            && !sides.get(1).isEmpty())
        .findFirst()
        .orElseThrow(
            () -> new InputException(
                "expected openai/MODEL, anthropic/MODEL or gemini/MODEL, found " + Text.quote(name)
                    + "; for vLLM, llama.cpp, Ollama or OpenRouter, give openai/MODEL and the server's --base-url"));
    return new Endpoint(wire, sides.get(1), options, environment);
  }

  private static Optional<String> firstSet(
      List<String> variables, Map<String, String> environment) {
    return variables.stream()
        .map(name -> environment.getOrDefault(name, "").strip())
        .filter(value -> !value.isEmpty())
        .findFirst();
  }

  /** The address is not quoted, since what is wrong with it may be a key. */
  private static URI baseUrl(String text) {
    try {
      URI url = new URI(text.strip());
      if (url.getHost() != null
          && url.getPort() <= 65_535
          && String.valueOf(url.getScheme()).matches("(?i)https?")
          && url.getRawUserInfo() == null
          && url.getRawQuery() == null) {
        return url;
      }
    } catch (URISyntaxException e) {
      // Refused below.
    }
    throw new InputException(
        "the base URL must be like http://localhost:8000/v1: with its scheme, and with no user name or query, since it is stored");
  }

  private String key(Options options, Map<String, String> environment) {
    if (!keyVariables.get(0).matches("[A-Z_][A-Z0-9_]*")
        && !environment.containsKey(keyVariables.get(0))) {
      throw new InputException("--" + Options.API_KEY_ENV
          + " takes the name of an environment variable that is set, not the key itself");
    }
    boolean needed = isProvidersOwn() || options.get(Options.API_KEY_ENV).isPresent();
    // A provider's variable is often set for other work, so it is no choice of this server.
    boolean meantForHere = needed
        || wire.baseUrlVariables().stream()
            .map(name -> environment.getOrDefault(name, ""))
            .anyMatch(Origin.of(address)::isThatOf);
    String found = options
        .secret(Options.API_KEY)
        .map(String::strip)
        .or(() -> meantForHere ? firstSet(keyVariables, environment) : Optional.empty())
        .orElse("");
    if (found.isEmpty() && needed) {
      throw new InputException(
          wire.name() + "/" + Text.printable(model) + " needs a key in " + keyVariables.get(0));
    } else if (!CharMatcher.inRange('!', '~').matchesAllOf(found)) {
      throw new InputException(
          "the key in " + keyVariables.get(0) + " has a space, or a character that no key has");
    }
    return found;
  }

  /** Returns whether the scheme, host and port are those of the provider's own service. */
  public boolean isProvidersOwn() {
    return Origin.of(address).isThatOf(wire.usualBaseUrl());
  }

  String model() {
    return model;
  }

  URI address() {
    return address;
  }

  /** Returns an effort in words, or a budget in digits. */
  @Nullable
  String reasoning() {
    return reasoning;
  }

  @Nullable
  Integer reasoningTokens() {
    return reasoning == null ? null : Ints.tryParse(reasoning);
  }

  @Nullable
  Integer maxOutputTokens() {
    return maxOutputTokens;
  }

  public Set<String> keyVariables() {
    return ImmutableSet.copyOf(keyVariables);
  }

  /** Returns the model and its settings, for a report. */
  public Map<String, String> facts() {
    return ImmutableMap.of(
        "provider",
        wire.name(),
        "model",
        model,
        "sampling",
        "temperature " + stated(temperature) + ", reasoning " + stated(reasoning)
            + ", output tokens a reply " + stated(maxOutputTokens)
            + (extraBody.isEmpty() ? "" : ", and " + Json.write(extraBody)));
  }

  private static String stated(@Nullable Object setting) {
    return setting == null
        ? "by default"
        : setting instanceof Double ? Json.write(setting) : setting.toString();
  }

  /**
   * Returns all that a reply depends on besides the conversation. Two servers may give one name to
   * different models.
   */
  public String identity() {
    return Json.write(List.of(address.toString(), facts()));
  }
}
