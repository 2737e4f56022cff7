package dev.berth.cli;

import dev.berth.eval.plugin.Options;
import dev.berth.eval.plugin.internal.Settings;
import dev.berth.userbench.internal.task.Judges;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose a judge, and those on requests, which hold for an agent's model too. */
final class JudgeOptions {
  @Option(
      names = "--max-retries",
      paramLabel = "N",
      order = 36,
      description = "Retries of a request to a model, the agent's or the judge's (default 6).")
  @Nullable
  String maxRetries;

  @Option(
      names = "--request-timeout",
      paramLabel = "SECONDS",
      order = 37,
      description =
          "The longest silence in each such request (default 600, or --timeout if that is less).")
  @Nullable
  String requestTimeout;

  @Option(
      names = "--judge",
      paramLabel = "JUDGE",
      order = 50,
      description =
          "offline, PROVIDER/MODEL or 'command:COMMAND'. Default: SIMBENCH_JUDGE, else Gemini for the published tasks and offline for the built-in set. Other text needs one named.")
  @Nullable
  String judge;

  @Option(
      names = "--judge-base-url",
      paramLabel = "URL",
      order = 50,
      description =
          "The judge's server. --base-url does not hold for it. To send it a key, add --judge-option api-key-env=NAME.")
  @Nullable
  String baseUrl;

  @Option(
      names = "--judge-option",
      paramLabel = "KEY=VALUE",
      order = 50,
      description =
          "For the judge: api, api-key-env, temperature, reasoning, max-output-tokens or extra-body. Repeatable.")
  Map<String, String> others = new LinkedHashMap<>();

  /** Adds the flags that were given, and the environment's judge if one is taken. */
  Options addTo(Options options, boolean takesJudge, Terminal terminal) {
    Map<String, @Nullable Object> given = new HashMap<>();
    others.forEach((name, value) -> given.put(Settings.OF_JUDGE + name, value));
    if (baseUrl != null) {
      given.put(Settings.OF_JUDGE + Options.BASE_URL, baseUrl);
    }
    boolean inherits = judge == null && options.get(Options.JUDGE).isEmpty() && takesJudge;
    given.put(Options.JUDGE, inherits ? Judges.in(terminal.environment()).orElse(null) : judge);
    given.put(Options.MAX_RETRIES, maxRetries);
    given.put(Options.REQUEST_TIMEOUT, requestTimeout);
    return Flags.addTo(options, given);
  }
}
