package dev.berth.eval.internal.store;

import com.google.common.collect.ImmutableMap;
import dev.berth.eval.agent.Briefing;
import dev.berth.eval.agent.Limit;
import dev.berth.eval.agent.Step;
import dev.berth.eval.agent.SubmitTool;
import dev.berth.eval.agent.Trace;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.io.Json;
import dev.berth.eval.score.Submission;
import dev.berth.eval.tool.ToolSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The agent's part of a trial. The instruction, the submission and the steps may be large, so a
 * stored trial reads them from disk each time they are asked for.
 */
public record Work(
    Supplier<String> instruction,
    Supplier<Shown> shown,
    @Nullable Stored submission,
    Supplier<List<Step>> steps,
    Tokens tokens,
    int toolCalls,
    @Nullable Limit limit,
    @Nullable String agentError,
    @Nullable Timing timing,
    Tries tries) {

  /**
   * What a transcript needs besides its instruction and steps.
   *
   * @param tools the schemas as a JSON list, in which a {@link SubmitTool} has
   *     {@code takes_answer}; null if they are not known
   * @param gap why the steps are not all that the agent saw and said
   */
  public record Shown(@Nullable String tools, @Nullable String gap) {
    public static final Shown UNKNOWN = new Shown(null, null);

    // The trials of a run mostly have the same tools, which take longer to write than to compare.
    private static volatile Map.Entry<List<?>, String> last = Map.entry(List.of(), "");

    static Shown in(Trace trace) {
      Briefing briefing = trace.briefing();
      List<?> tools = List.of(briefing.tools(), briefing.submitTool());
      Map.Entry<List<?>, String> written = last;
      if (!written.getKey().equals(tools)) {
        written = Map.entry(
            tools,
            Json.write(Stream.concat(
                    briefing.tools().stream().map(ToolSpec::toMap),
                    briefing.submitTool().stream().map(Shown::markedAsSubmit))
                .toList()));
        last = written;
      }
      return new Shown(written.getValue(), trace.gap().orElse(null));
    }

    private static Map<String, Object> markedAsSubmit(ToolSpec tool) {
      return ImmutableMap.<String, Object>builder()
          .putAll(tool.toMap())
          .put("takes_answer", true)
          .buildOrThrow();
    }
  }

  /** A submission whose answer can be had without reading its files. */
  record Stored(Supplier<String> answer, boolean isOnlyText, Supplier<Submission> whole) {
    public static Stored of(Submission submission) {
      return new Stored(
          submission::answer,
          submission.fileNames().isEmpty() && submission.rejectedFiles().isEmpty(),
          () -> submission);
    }
  }

  /** In plain numbers, since a run holds one for each trial. */
  public record Timing(long epochSecond, int nano, long elapsedMillis) {
    public Timing(Instant startedAt, Duration elapsed) {
      this(startedAt.getEpochSecond(), startedAt.getNano(), elapsed.toMillis());
    }

    Instant startedAt() {
      return Instant.ofEpochSecond(epochSecond, nano);
    }

    public Duration elapsed() {
      return Duration.ofMillis(elapsedMillis);
    }
  }

  public static Work none() {
    return new Work(
        () -> "",
        () -> Shown.UNKNOWN,
        null,
        List::of,
        Tokens.NONE,
        0,
        null,
        null,
        null,
        Tries.FIRST);
  }

  public static Work of(Submission submission) {
    return none().with(submission);
  }

  public static Work traced(Trace trace) {
    List<Step> steps = trace.steps();
    String instruction = trace.briefing().instruction();
    Shown shown = Shown.in(trace);
    return new Work(
        () -> instruction,
        () -> shown,
        null,
        () -> steps,
        Tokens.of(steps, trace.discardedUsage()),
        trace.toolCalls(),
        trace.limitReached().orElse(null),
        null,
        new Timing(trace.startedAt(), trace.elapsed()),
        trace.hadSecondChance() ? new Tries(null, 1, null) : Tries.FIRST);
  }

  public Work with(Submission handedIn) {
    return new Work(
        instruction,
        shown,
        Stored.of(handedIn),
        steps,
        tokens,
        toolCalls,
        limit,
        agentError,
        timing,
        tries);
  }

  public Work ended(@Nullable String error, @Nullable Timing took) {
    return new Work(
        instruction, shown, submission, steps, tokens, toolCalls, limit, error, took, tries);
  }

  public Work with(Tokens counted, Tries other) {
    return new Work(
        instruction,
        shown,
        submission,
        steps,
        counted,
        toolCalls,
        limit,
        agentError,
        timing,
        other);
  }

  public Work endedIn(Tries.Fault fault) {
    return with(tokens, new Tries(fault, tries.reruns(), null));
  }

  public Work judgedFor(Usage paid) {
    return with(tokens.paying(tokens.paid(), paid), tries);
  }
}
