package dev.berth.eval.run;

import static java.util.Objects.requireNonNull;

import com.google.auto.value.AutoValue;
import com.google.common.base.Equivalence;
import com.google.common.collect.Maps;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.internal.store.Plan;
import dev.berth.eval.internal.summary.Attempts;
import dev.berth.eval.internal.summary.Caveats;
import dev.berth.eval.internal.summary.RunSummary;
import dev.berth.eval.internal.summary.SummaryJson;
import dev.berth.eval.internal.summary.SummaryTables;
import dev.berth.eval.internal.summary.SummaryText;
import dev.berth.eval.internal.summary.Tally;
import dev.berth.eval.table.Table;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;

/**
 * What a run comes to. It is derived from the stored run alone and holds no time, path or answer,
 * so equal results give equal bytes.
 */
@AutoValue
public abstract class Summary {
  private static final Equivalence<RunSummary> SAME_JSON =
      Equivalence.equals().onResultOf(SummaryJson::write);

  Summary() {}

  abstract Equivalence.Wrapper<RunSummary> wrapped();

  static Summary of(RunSummary sums) {
    return new AutoValue_Summary(SAME_JSON.wrap(sums));
  }

  RunSummary sums() {
    return requireNonNull(wrapped().get());
  }

  public String benchmark() {
    return sums().run().spec().benchmark();
  }

  public String agent() {
    return sums().run().spec().agent();
  }

  /** Returns the benchmark, the agent and any model, as a heading. */
  public String title() {
    return sums().title();
  }

  public int tasks() {
    return sums().run().plan().tasks().size();
  }

  public int attempts() {
    return sums().run().spec().attempts();
  }

  /** Returns the counts, the mean and its uncertainty over the whole run. */
  public Score overall() {
    return Score.of(sums().overall());
  }

  /** Returns the mean of {@link #overall}; empty if no trial counts. */
  public OptionalDouble mean() {
    return sums().overall().mean();
  }

  /**
   * Returns the mean of each of the benchmark's {@linkplain Benchmark#lenientRewards lenient
   * rewards}, by name. It has the trials and weights of {@link #mean}, and is never below it. It is
   * empty if no trial counts, or a stored verdict does not tell.
   */
  public Map<String, Optional<Estimate>> lenientMeans() {
    return Maps.transformValues(sums().lenient().get(), mean -> mean.map(Estimate::of));
  }

  /** Returns the score of the tasks whose tags pass a test. */
  public Score where(Predicate<Map<String, String>> tags) {
    Collection<Plan.Entry> all = sums().run().plan().tasks().values();
    return Score.of(Tally.of(
        sums().ledger(), all.stream().filter(task -> tags.test(task.tags())).toList()));
  }

  /** Returns the tag of the main grouping, such as the family or the developer. */
  public String groupTag() {
    return sums().run().plan().groupTag();
  }

  /**
   * Returns the mean in which each value of the {@link #groupTag} weighs the same; empty if the
   * tasks have no such tag, or if no trial of some group counts.
   */
  public Optional<Estimate> macro() {
    return sums().ledger().macro().map(Estimate::of);
  }

  /**
   * Returns pass@k, the chance that at least one of k attempts at a task earns the full reward. It
   * has each k up to the fewest attempts that count at any task in the mean.
   */
  public Map<Integer, Double> passAtK() {
    return Attempts.passAtK(sums().ledger());
  }

  /** Returns pass^k, the chance that all of k attempts do, for the k of {@link #passAtK}. */
  public Map<Integer, Double> passPowerK() {
    return Attempts.passPowerK(sums().ledger());
  }

  /**
   * Returns the sample standard deviation of the means of each attempt; empty with one attempt or
   * an incomplete run. It shows the noise of a rerun, and nothing of the choice of tasks.
   */
  public OptionalDouble attemptSd() {
    return sums().attemptSd();
  }

  /** Returns a score for each value of each tag. */
  public Map<String, Map<String, Score>> byTag() {
    return Maps.transformValues(sums().byTag(), groups -> Maps.transformValues(groups, Score::of));
  }

  /** Returns how many trials have a finding of each code. */
  public Map<String, Integer> findings() {
    return sums().findings();
  }

  /** Returns how many trials were stopped by each limit, by its lower-case name. */
  public Map<String, Integer> limitsReached() {
    return sums().limitsReached();
  }

  /** Returns how many trials ended with the agent throwing. */
  public int agentErrors() {
    return sums().agentErrors();
  }

  /** Returns how many trials had a reply of their model cut short. */
  public int truncated() {
    return sums().truncated();
  }

  /** Returns the tokens of the agent's model; empty if it reported no turn. */
  public Optional<Usage> usage() {
    return sums().run().usage();
  }

  /** Returns how many trials were served by each model, as its server named it. */
  public Map<String, Integer> servedBy() {
    return sums().servedBy();
  }

  /** Returns the sum of {@link Trial#paidUsage}. */
  public Usage paidUsage() {
    return sums().run().paidUsage();
  }

  /**
   * Returns what {@link #paidUsage} cost, at least: by the run's price, or else the sum of
   * {@link Trial#reportedCost}. It is empty with neither, or if the agent reported no turn.
   */
  public OptionalDouble cost() {
    return sums().run().cost();
  }

  /** Returns what the judge's tokens cost, at least; empty if the run has no price for them. */
  public OptionalDouble judgeCost() {
    return sums().run().judgeCost();
  }

  /** Returns what a cost cap counts: the known {@link #cost} and {@link #judgeCost} together. */
  public double totalCost() {
    return sums().run().totalCost();
  }

  /** Returns whether some tokens were not reported, so that the {@link #cost} is a lower bound. */
  public boolean isCostPartial() {
    return sums().run().isCostPartial();
  }

  /** Returns the ids of the tasks that had no prediction, and so count as 0. */
  public List<String> missing() {
    return sums().missing();
  }

  /** Returns the benchmark's own sections; none if its jar is not on the class path. */
  public List<Table> tables() {
    return sums().ledger().tables();
  }

  /** Returns every table: the scores by tag, the benchmark's own, findings, attempts and setup. */
  public List<Table> allTables() {
    return SummaryTables.all(sums());
  }

  /** Returns what the task set said of itself: the split, the judge, the trust label. */
  public Map<String, String> about() {
    return sums().run().about();
  }

  /** Returns how the agent was set up, with "not stated" for what nobody said. */
  public Map<String, String> setup() {
    return sums().setup();
  }

  /** Returns the content of {@code summary.json}. */
  public String toJson() {
    return SummaryJson.write(sums());
  }

  /** Returns a sentence for each thing that qualifies the mean, the trust label first. */
  public List<String> caveats() {
    return Caveats.of(sums());
  }

  /** As {@link #caveats}, but a secret run's quote no errors, since those may quote a task. */
  public List<String> shareableCaveats() {
    boolean secret = sums().ledger().extras().mayBeSecret();
    return caveats().stream()
        .filter(line -> !secret || !line.startsWith(Caveats.UNSCORED))
        .toList();
  }

  /** Returns the summary with all its tables, where {@link #toString} keeps to one screen. */
  public String toFullText() {
    return SummaryText.full(sums());
  }

  @Override
  public final String toString() {
    return SummaryText.oneScreen(sums());
  }
}
