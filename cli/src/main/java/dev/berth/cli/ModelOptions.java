package dev.berth.cli;

import dev.berth.eval.plugin.Options;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that set up the agent's model. */
final class ModelOptions {
  @Option(
      names = "--base-url",
      paramLabel = "URL",
      order = 4,
      description =
          "The model's server, such as http://localhost:8000/v1. Default: OPENAI_BASE_URL or its like, else the provider's own.")
  @Nullable
  String baseUrl;

  @Option(
      names = "--api-key-env",
      paramLabel = "NAME",
      order = 4,
      description =
          "The variable with the model's key, in place of OPENAI_API_KEY, ANTHROPIC_API_KEY or GEMINI_API_KEY, which go only to the provider or to its *_BASE_URL.")
  @Nullable
  String keyVariable;

  @Option(
      names = "--api",
      paramLabel = "API",
      order = 4,
      description =
          "For openai/: responses or chat. Default: responses at OpenAI itself, and chat with --base-url.")
  @Nullable
  String api;

  @Option(
      names = "--system",
      paramLabel = "FILE",
      order = 5,
      description = "The model's system prompt. Default: none.")
  @Nullable
  String system;

  @Option(
      names = "--temperature",
      paramLabel = "T",
      order = 5,
      description = "Default: the provider's.")
  @Nullable
  String temperature;

  @Option(
      names = {"--reasoning", "--reasoning-effort"},
      paramLabel = "EFFORT",
      order = 5,
      description =
          "none, minimal, low, medium, high, xhigh or max; for Anthropic and Gemini also a number of tokens.")
  @Nullable
  String reasoning;

  @Option(
      names = "--max-output-tokens",
      paramLabel = "N",
      order = 5,
      description = "Tokens in each reply. Default: all that the model allows.")
  @Nullable
  String maxOutputTokens;

  @Option(
      names = "--extra-body",
      paramLabel = "JSON",
      order = 5,
      description = "An object to lay over each request, such as '{\"top_p\":0.9}'.")
  @Nullable
  String extraBody;

  @Option(
      names = "--price",
      paramLabel = "IN,OUT[,CACHED[,WRITTEN]]",
      order = 34,
      description = "What a million of the model's tokens cost.")
  @Nullable
  String price;

  Options addTo(Options options) {
    Map<String, @Nullable Object> given = new HashMap<>();
    given.put(Options.BASE_URL, baseUrl);
    given.put(Options.API_KEY_ENV, keyVariable);
    given.put(Options.API, api);
    given.put(Options.SYSTEM, system);
    given.put(Options.TEMPERATURE, temperature);
    given.put(Options.REASONING, reasoning);
    given.put(Options.MAX_OUTPUT_TOKENS, maxOutputTokens);
    given.put(Options.EXTRA_BODY, extraBody);
    given.put(Options.PRICE, price);
    return Flags.addTo(options, given);
  }
}
