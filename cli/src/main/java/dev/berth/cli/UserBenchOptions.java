package dev.berth.cli;

import dev.berth.eval.plugin.Options;
import dev.berth.eval.run.Benchmark;
import dev.berth.userbench.internal.UserBenchPlugin;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of run and score that UserBench reads. */
final class UserBenchOptions {
  @Mixin
  JudgeOptions judge = new JudgeOptions();

  @Option(
      names = "--cache",
      paramLabel = "DIR",
      order = 51,
      description =
          "Where a model judge's labels for the real messages are kept. Default: ~/.cache/berth at a provider's own address, else only within the run.")
  @Nullable
  String cache;

  @Option(
      names = "--scoring",
      paramLabel = "MODE",
      order = 52,
      description = "UserBench: move or jaccard. Default: the packages' mode, else move.")
  @Nullable
  String scoring;

  @Option(
      names = "--per-dev",
      paramLabel = "N",
      order = 53,
      description =
          "UserBench: keep each developer's N shortest histories, as userbench select does.")
  @Nullable
  Integer perDeveloper;

  @Option(
      names = "--spread",
      paramLabel = "SEED",
      order = 54,
      description = "UserBench: draw those N by lot instead.")
  @Nullable
  Long spread;

  @Option(
      names = "--condition",
      paramLabel = "NAME",
      order = 55,
      description = "UserBench: noprofile hides the train packs. Default: the packages' own.")
  @Nullable
  String condition;

  @Option(
      names = "--skill",
      paramLabel = "PATH",
      order = 56,
      description = "UserBench: a skill, or a folder of skills, for every task. Repeatable.")
  List<String> skills = new ArrayList<>();

  @Option(
      names = "--profiles",
      paramLabel = "DIR",
      order = 57,
      description = "UserBench: the folder that userbench profiles wrote.")
  @Nullable
  String profiles;

  @Option(
      names = "--profile",
      paramLabel = "WHOSE",
      order = 58,
      description =
          "UserBench: own (the default with --profiles), wrong (the next developer's) or none.")
  @Nullable
  String profile;

  /** Adds the flags that were given, and the environment's judge if the benchmark takes one. */
  Options addTo(Options options, Benchmark benchmark, Terminal terminal) {
    Map<String, @Nullable Object> given = new HashMap<>();
    given.put(Options.CACHE, cache);
    given.put(UserBenchPlugin.SCORING, scoring);
    given.put(UserBenchPlugin.PER_DEVELOPER, perDeveloper);
    given.put(UserBenchPlugin.SPREAD, spread);
    given.put(UserBenchPlugin.CONDITION, condition);
    given.put(
        UserBenchPlugin.SKILL, skills.isEmpty() ? null : String.join(File.pathSeparator, skills));
    given.put(UserBenchPlugin.PROFILES, profiles);
    given.put(UserBenchPlugin.PROFILE, profile);
    return Flags.addTo(
        judge.addTo(options, benchmark.optionNames().contains(Options.JUDGE), terminal), given);
  }
}
