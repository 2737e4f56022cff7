package dev.berth.eval.internal.store;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import dev.berth.eval.agent.Limit;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.score.Finding;
import dev.berth.eval.score.Reward;
import dev.berth.eval.score.Submission;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One line of {@code trials.jsonl}, less any steps, which {@link TrialJson} puts at its end.
 *
 * <p>The fields that {@code docs/runs.md} leaves out are these. {@code fault} is
 * {@code infrastructure} if the agent reported an outage, or {@code unattributed} if the fault may
 * be its own; with an {@code answer}, the latter is a crash. {@code reruns} counts the earlier
 * tries with an unattributed fault, and {@code first_crash_file} holds the first crash among them.
 * {@code truncated_replies} counts the replies that were cut short, and {@code served_by} has the
 * model's names as its server gave them.
 *
 * <p>{@code paid_usage} has the tokens that were paid for, where a reply cache, unusable replies or
 * earlier tries make them differ from {@code usage}. {@code judge_usage} has those of the judge.
 * {@code reported_cost} is the cost that another harness gave, which a summary sums if it has no
 * price. {@code error_details} is what the verifier kept, such as a judge's raw replies.
 *
 * <p>A trace of over 8,192 characters, or an instruction of over 2,048, is stored as an artifact.
 * Among the steps, a substrate's call is marked {@code outer}, and follows the calls that it made.
 * A call of {@code (user)} or {@code (system)} holds what the model was told, and one of
 * {@code (assistant)} what stood for its last reply from then on. {@code gap} says why the steps
 * are not all that the agent saw and said.
 */
@JsonInclude(Include.NON_EMPTY)
record TrialLine(
    @JsonInclude String taskId,
    int attempt,
    Outcome status,
    @Nullable Double reward,
    Map<String, Double> parts,
    List<Finding> findings,
    Map<String, @Nullable Object> details,
    @JsonInclude(Include.NON_NULL) @Nullable String error,
    Map<String, @Nullable Object> errorDetails,
    @Nullable Limit limit,
    @Nullable String agentError,
    Tries.@Nullable Fault fault,
    @JsonInclude(Include.NON_DEFAULT) int reruns,
    @Nullable String firstCrashFile,
    @JsonInclude Map<String, String> tags,
    @JsonInclude(Include.NON_NULL) @Nullable String answer,
    Map<String, String> files,
    Map<String, String> rejectedFiles,
    int toolCalls,
    @Nullable Usage usage,
    @Nullable Usage paidUsage,
    @Nullable Usage judgeUsage,
    @JsonInclude(Include.NON_DEFAULT) int truncatedReplies,
    List<String> servedBy,
    @Nullable Double reportedCost,
    @Nullable String startedAt,
    @Nullable Long elapsedMs,
    @Nullable String instruction,
    @Nullable String instructionFile,
    @Nullable String toolsFile,
    @Nullable String gap,
    @Nullable String stepsFile) {
  TrialLine {
    checkArgument(
        Math.min(toolCalls, Math.min(reruns, truncatedReplies)) >= 0, "a count is negative");
  }

  TrialRecord.@Nullable Verdict verdict() {
    if (reward == null) {
      return null;
    }
    Reward whole = Reward.of(reward).withFindings(findings);
    for (Map.Entry<String, Double> part : parts.entrySet()) {
      whole = whole.withPart(part.getKey(), part.getValue());
    }
    return TrialRecord.Verdict.of(whole.withDetails(details));
  }

  Tokens tokens() {
    Usage paid = requireNonNullElse(paidUsage, requireNonNullElse(usage, Tokens.ZERO));
    return new Tokens(
        usage,
        paid,
        truncatedReplies,
        List.copyOf(servedBy),
        reportedCost,
        requireNonNullElse(judgeUsage, Tokens.ZERO));
  }

  Work.@Nullable Timing timing() {
    return startedAt == null
        ? null
        : new Work.Timing(
            Instant.parse(startedAt), Duration.ofMillis(requireNonNullElse(elapsedMs, 0L)));
  }

  Submission submission(String text, Artifacts artifacts) {
    Submission submission = Submission.of(text);
    for (Map.Entry<String, String> file : files.entrySet()) {
      submission = submission.withFile(file.getKey(), artifacts.get(file.getValue()));
    }
    for (Map.Entry<String, String> file : rejectedFiles.entrySet()) {
      submission = submission.withRejectedFile(file.getKey(), file.getValue());
    }
    return submission;
  }
}
