package dev.berth.eval.run.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.berth.eval.agent.Limit;
import dev.berth.eval.agent.Step;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.run.Rescoring;
import dev.berth.eval.run.Trial;
import dev.berth.eval.score.Reward;
import dev.berth.eval.score.Submission;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Makes a trial that another harness ran, for a {@link RunBuilder}. What is not set is unknown. */
public interface TrialBuilder {
  @CanIgnoreReturnValue
  TrialBuilder transcript(String instruction, List<Step> steps);

  /** Keeps what was handed in, which {@link Rescoring} then verifies as the agent's own work. */
  @CanIgnoreReturnValue
  TrialBuilder submission(Submission submission);

  /** Sets the tokens used, in place of the sum over the transcript's turns. */
  @CanIgnoreReturnValue
  TrialBuilder usage(Usage usage);

  @CanIgnoreReturnValue
  TrialBuilder cost(double dollars);

  @CanIgnoreReturnValue
  TrialBuilder limit(Limit reached);

  /** Notes what the agent threw, as {@code Type: message}. Summaries show only the type. */
  @CanIgnoreReturnValue
  TrialBuilder agentError(String thrown);

  @CanIgnoreReturnValue
  TrialBuilder timing(Instant startedAt, Duration elapsed);

  Trial scored(Reward reward);

  /** Returns a trial in which the agent left nothing to verify. It counts as 0. */
  Trial agentFailed();

  /** Returns a trial that is outside the mean. */
  Trial unscored(String reason, Map<String, ?> details);
}
