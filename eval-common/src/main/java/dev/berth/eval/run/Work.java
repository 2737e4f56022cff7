package dev.berth.eval.run;

import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.Limit;
import dev.berth.eval.agent.Step;
import dev.berth.eval.agent.Trace;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.score.Submission;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The agent's part of a trial. The instruction, the submission and the steps may be large, so a
 * stored trial reads them from disk each time they are asked for.
 */
record Work(
    Supplier<String> instruction,
    @Nullable Stored submission,
    Supplier<List<Step>> steps,
    Tokens tokens,
    int toolCalls,
    @Nullable Limit limit,
    @Nullable String agentError,
    @Nullable Timing timing,
    Tries tries) {

  /** A submission whose answer can be had without reading its files. */
  record Stored(Supplier<String> answer, boolean isOnlyText, Supplier<Submission> whole) {
    static Stored of(Submission submission) {
      return new Stored(
          submission::answer,
          submission.fileNames().isEmpty() && submission.rejectedFiles().isEmpty(),
          () -> submission);
    }
  }

  /** In plain numbers, since a run holds one for each trial. */
  record Timing(long epochSecond, int nano, long elapsedMillis) {
    Timing(Instant startedAt, Duration elapsed) {
      this(startedAt.getEpochSecond(), startedAt.getNano(), elapsed.toMillis());
    }

    Instant startedAt() {
      return Instant.ofEpochSecond(epochSecond, nano);
    }

    Duration elapsed() {
      return Duration.ofMillis(elapsedMillis);
    }
  }

  static Work none() {
    return new Work(() -> "", null, List::of, Tokens.NONE, 0, null, null, null, Tries.FIRST);
  }

  static Work of(Submission submission) {
    return none().with(submission);
  }

  static Work traced(Trace trace) {
    List<Step> steps = trace.steps();
    return new Work(
        () -> "",
        null,
        () -> steps,
        Tokens.of(steps, trace.discardedUsage()),
        trace.toolCalls(),
        trace.limitReached().orElse(null),
        null,
        null,
        trace.hadSecondChance() ? new Tries(null, 1, null) : Tries.FIRST);
  }

  static Work in(Environment environment) {
    return traced(environment.trace()).askedBy(environment.instruction());
  }

  Work with(Submission handedIn) {
    return new Work(
        instruction,
        Stored.of(handedIn),
        steps,
        tokens,
        toolCalls,
        limit,
        agentError,
        timing,
        tries);
  }

  private Work askedBy(String text) {
    return new Work(
        () -> text, submission, steps, tokens, toolCalls, limit, agentError, timing, tries);
  }

  Work ended(@Nullable String error, @Nullable Timing took) {
    return new Work(instruction, submission, steps, tokens, toolCalls, limit, error, took, tries);
  }

  Work with(Tokens counted, Tries other) {
    return new Work(
        instruction, submission, steps, counted, toolCalls, limit, agentError, timing, other);
  }

  Work endedIn(Tries.Fault fault) {
    return with(tokens, new Tries(fault, tries.reruns(), null));
  }

  Work judgedFor(Usage paid) {
    return with(tokens.paying(tokens.paid(), paid), tries);
  }
}
