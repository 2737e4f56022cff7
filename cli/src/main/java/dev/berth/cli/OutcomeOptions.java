package dev.berth.cli;

import dev.berth.eval.plugin.Options;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags on how an agent's work becomes an outcome, and on what the judge's part costs. */
final class OutcomeOptions {
  @Option(
      names = "--crashes",
      paramLabel = "RULE",
      order = 35,
      description =
          "unscored (the default) leaves out a trial whose agent crashed; fail blames the agent and scores its files, also for stored crashes.")
  @Nullable
  String crashes;

  @Option(
      names = "--verifier-timeout",
      paramLabel = "SECONDS",
      order = 35,
      description = "Time to verify each trial, after which it is unscored (default 1800).")
  @Nullable
  String verifierTimeout;

  @Option(
      names = "--judge-price",
      paramLabel = "IN,OUT[,CACHED[,WRITTEN]]",
      order = 50,
      description =
          "What a million of the judge's tokens cost. --max-cost needs it if the judge is a model or a command.")
  @Nullable
  String judgePrice;

  Options addTo(Options options) {
    Map<String, @Nullable Object> given = new HashMap<>();
    given.put(Options.CRASHES, crashes);
    given.put(Options.VERIFIER_TIMEOUT, verifierTimeout);
    given.put(Options.JUDGE_PRICE, judgePrice);
    return Flags.addTo(options, given);
  }
}
