package dev.berth.eval.run;

import dev.berth.eval.agent.Limit;
import dev.berth.eval.agent.Step;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.internal.store.Work;
import dev.berth.eval.io.Fields;
import dev.berth.eval.io.Text;
import dev.berth.eval.score.Finding;
import dev.berth.eval.score.Reward;
import dev.berth.eval.score.Submission;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at one task. Two trials are equal if they differ only in when and how long they ran.
 *
 * <p>A stored trial reads its large parts from the run's folder when they are asked for, and throws
 * {@link InputException} if they are gone or changed.
 */
public final class Trial {
  private final TrialRecord record;

  Trial(TrialRecord record) {
    this.record = record;
  }

  /**
   * Returns whether the trial is unscored since its agent crashed. Its {@link #submission} then
   * holds the files that were left, and {@link #agentError} what was thrown.
   */
  public boolean isCrash() {
    return record.isCrash();
  }

  /**
   * Returns how often the agent was run again after a crash, or another fault that may have been
   * its own.
   */
  public int reruns() {
    return record.work().tries().reruns();
  }

  public String taskId() {
    return record.taskId();
  }

  /** Returns which attempt this is, from 1. */
  public int attempt() {
    return record.attempt();
  }

  public Map<String, String> tags() {
    return record.tags();
  }

  public Status status() {
    return Status.valueOf(record.status().name());
  }

  /** Returns what this trial adds to a mean: its reward, 0 if the agent failed, else nothing. */
  public OptionalDouble value() {
    return record.value();
  }

  /** Returns the verdict, if the trial is scored. */
  public Optional<Reward> reward() {
    return record.reward();
  }

  /** Returns the findings of the verdict, if there is one. */
  public List<Finding> findings() {
    return record.findings();
  }

  /** Returns what was handed in; empty if the agent never finished or a prediction is missing. */
  public Optional<Submission> submission() {
    return record.submission();
  }

  /** Returns the text of the {@link #submission}, without reading its files. */
  public Optional<String> answer() {
    return record.answer();
  }

  /** Returns what the agent was told, if Berth ran it. */
  public Optional<String> instruction() {
    return Optional.of(record.work().instruction().get()).filter(text -> !text.isEmpty());
  }

  /**
   * Returns the tools that the agent was shown, as a JSON list of each one's {@code name},
   * {@code description} and {@code input_schema}. It is empty if the run does not have them.
   */
  public Optional<String> toolsJson() {
    return Optional.ofNullable(record.work().shown().get().tools());
  }

  /** Returns why the steps are not all that the agent saw and said, if that is known. */
  public Optional<String> traceGap() {
    return Optional.ofNullable(record.work().shown().get().gap());
  }

  public List<Step> steps() {
    return record.work().steps().get();
  }

  /** Returns the tokens used, if the agent reported any turn. */
  public Optional<Usage> usage() {
    return Optional.ofNullable(record.work().tokens().used());
  }

  /**
   * Returns the tokens that were paid for: without replies from a cache, and with earlier tries
   * that an outage cut short.
   */
  public Usage paidUsage() {
    return record.work().tokens().paid();
  }

  /** Returns the tokens that were paid for to judge it, in all tries. */
  public Usage judgeUsage() {
    return record.work().tokens().judged();
  }

  /** Returns the cost in dollars that another harness gave for an imported trial. */
  public OptionalDouble reportedCost() {
    return Stream.ofNullable(record.work().tokens().reportedCost())
        .mapToDouble(cost -> cost)
        .findFirst();
  }

  /** Returns how many of the model's replies were cut short. */
  public int truncatedReplies() {
    return record.work().tokens().truncatedReplies();
  }

  public int toolCalls() {
    return record.work().toolCalls();
  }

  /** Returns the limit that stopped the agent. */
  public Optional<Limit> limit() {
    return Optional.ofNullable(record.work().limit());
  }

  /** Returns what the agent threw. */
  public Optional<String> agentError() {
    return Optional.ofNullable(record.work().agentError());
  }

  /** Returns why the trial is unscored. */
  public Optional<String> error() {
    return Optional.ofNullable(record.error());
  }

  /** Returns what the verifier kept of its failure, such as a judge's raw replies and tokens. */
  public Map<String, @Nullable Object> errorDetails() {
    return record.errorDetails();
  }

  /** Returns when the agent started, if Berth ran it. */
  public Optional<Instant> startedAt() {
    return record.startedAt();
  }

  /** Returns how long the agent took, if Berth ran it. */
  public Optional<Duration> elapsed() {
    return Optional.ofNullable(record.work().timing()).map(Work.Timing::elapsed);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Trial that
        && heldInMemory().equals(that.heldInMemory())
        && reward().equals(that.reward())
        && submission().equals(that.submission())
        && steps().equals(that.steps());
  }

  @Override
  public int hashCode() {
    return heldInMemory().hashCode();
  }

  @Override
  public String toString() {
    StringJoiner outcome =
        new StringJoiner("; ", Text.printable(taskId()) + " #" + attempt() + ": ", "");
    limit()
        .ifPresent(
            limit -> outcome.add("reached its limit of " + Fields.nameOf(limit).replace('_', ' ')));
    if (reruns() > 0) {
      outcome.add("was run again after an unexplained failure");
    }
    if (truncatedReplies() > 0) {
      outcome.add("a reply was cut short");
    }
    agentError().ifPresent(thrown -> outcome.add("threw " + Text.printable(thrown)));
    return outcome
        .add(
            switch (status()) {
              case SUBMITTED -> "submitted, with no verdict yet";
              case SCORED -> reward().orElseThrow().toString();
              case AGENT_FAILED ->
                record.work().submission() == null
                    ? "no prediction, counts as 0"
                    : "handed in nothing, counts as 0";
              case UNSCORED -> "unscored: " + Text.printable(String.valueOf(record.error()));
            })
        .toString();
  }

  TrialRecord record() {
    return record;
  }

  Trial firstCrash() {
    return new Trial(record.firstCrash());
  }

  /** These are compared first, and alone hashed, since the rest may have to be read from disk. */
  private List<Object> heldInMemory() {
    return List.of(
        taskId(),
        attempt(),
        tags(),
        status(),
        value(),
        error(),
        errorDetails(),
        usage(),
        toolCalls(),
        limit(),
        agentError(),
        reruns());
  }
}
