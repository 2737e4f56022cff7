package dev.berth.eval.internal.store;

import static dev.berth.eval.plugin.Option.Trait.MAY_CHANGE;
import static dev.berth.eval.plugin.Option.Trait.SCORING;

import dev.berth.eval.plugin.Option;
import java.time.Duration;
import java.util.List;

/** The options that the run itself reads. None changes what an agent does. */
public final class RunOptions {
  private static final String PRICES = "IN,OUT[,CACHED[,WRITTEN]]";

  public static final Option<Rates> PRICE = Option.of("price", Rates.FORM, Rates::parse)
      .with(MAY_CHANGE)
      .help(PRICES, "What a million of the model's tokens cost.");

  public static final Option<Rates> JUDGE_PRICE = PRICE
      .renamed("judge-price")
      .with(SCORING)
      .help(
          PRICES,
          "What a million of the judge's tokens cost. --max-cost needs it if the judge is a model or a command.");

  public static final Option<String> CRASHES = Option.choice("crashes", "unscored", "fail")
      .with(MAY_CHANGE)
      .help(
          "RULE",
          "unscored (the default) leaves out a trial whose agent crashed; fail blames the agent and scores its files, also for stored crashes.");

  public static final Option<Duration> VERIFIER_TIMEOUT = Option.seconds("verifier-timeout")
      .with(MAY_CHANGE)
      .help("SECONDS", "Time to verify each trial, after which it is unscored (default 1800).");

  /** Not among {@link #ALL}, which a rescoring may change. */
  public static final Option<Shard> SHARD = Option.of(
          "shard", "I/N, with I from 1 to N", Shard::parse)
      .help("I/N", "Run only every Nth task, from the Ith on. berth merge joins the N shards.");

  /** Marks a run whose attempts, and perhaps its tasks, were chosen as it went. */
  public static final Option<Boolean> OPEN_ENDED = Option.flag("open-ended");

  /** Marks a run of a benchmark's endless train split. */
  public static final Option<Boolean> TRAIN = Option.flag("train-split");

  public static final List<Option<?>> ALL = List.of(PRICE, JUDGE_PRICE, CRASHES, VERIFIER_TIMEOUT);

  private RunOptions() {}
}
