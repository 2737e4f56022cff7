package dev.berth.eval.harbor.internal.job;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.ALWAYS;
import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.ImmutableMap;
import dev.berth.eval.agent.Step;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.run.Trial;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes a trial as an ATIF trajectory, in which a model's turn holds its calls and their results.
 */
final class Atif {
  // The first with "extra" at the root. Every Harbor that reads ATIF accepts it.
  private static final String VERSION = "ATIF-v1.1";

  @JsonInclude(NON_EMPTY)
  private record Entry(
      int stepId,
      String source,
      @JsonInclude(ALWAYS) String message,
      String modelName,
      String reasoningContent,
      Map<String, Object> metrics,
      List<Call> toolCalls,
      Map<String, ?> observation,
      Map<String, ?> extra) {}

  private record Call(String toolCallId, String functionName, Map<String, ?> arguments) {}

  private record Result(String sourceCallId, String content) {}

  private record InnerCall(String functionName, Map<String, ?> arguments, String content) {}

  private final List<Entry> steps = new ArrayList<>();
  private int calls;

  private Atif() {}

  static Map<String, Object> of(
      Trial trial, String sessionId, TrialExport.Agent agent, Optional<Double> cost) {
    Atif atif = new Atif();
    trial.instruction().ifPresent(text -> atif.add("user", text, Map.of()));
    String lastSaid = atif.addTrace(trial.steps());
    String answer = trial.answer().orElse("");
    if (atif.steps.isEmpty() || (!answer.isBlank() && !answer.equals(lastSaid))) {
      atif.add(Transcript.AGENT, answer, Map.of("is_submitted_answer", true));
    }
    Map<String, Object> totals =
        trial.usage().map(usage -> metrics("total_", usage)).orElseGet(LinkedHashMap::new);
    cost.ifPresent(dollars -> totals.put("total_cost_usd", dollars));
    totals.put("total_steps", atif.steps.size());
    return ImmutableMap.of(
        "schema_version", VERSION,
        "session_id", sessionId,
        "agent", agent,
        "steps", atif.steps,
        "final_metrics", totals,
        "extra", ImmutableMap.of("task_id", trial.taskId(), "attempt", trial.attempt()));
  }

  /** Returns the text of the last turn. */
  private String addTrace(List<Step> trace) {
    Step.Turn turn = null;
    List<Step.ToolCall> made = new ArrayList<>();
    for (Step step : trace) {
      if (step instanceof Step.Turn next) {
        addTurn(turn, made);
        made.clear();
        turn = next;
      } else if (step instanceof Step.ToolCall call) {
        made.add(call);
      }
    }
    addTurn(turn, made);
    return turn == null ? "" : turn.text();
  }

  /** @param turn null for calls that no model's turn came before */
  private void addTurn(Step.@Nullable Turn turn, List<Step.ToolCall> made) {
    // What stood for a reply in later requests is no message to the model.
    List<Step.ToolCall> messages = made.stream()
        .filter(call -> Transcript.isMessage(call) && !call.tool().equals("(assistant)"))
        .toList();
    List<Step.ToolCall> real =
        made.stream().filter(call -> !Transcript.isMessage(call)).toList();
    if (turn != null || !real.isEmpty()) {
      addReply(turn == null ? Step.Turn.of("", Usage.unknown()) : turn, real);
    }
    messages.forEach(message -> add(
        message.tool().equals("(user)") ? "user" : "system", message.result().text(), Map.of()));
  }

  private void addReply(Step.Turn turn, List<Step.ToolCall> made) {
    // Under a substrate the model made only the outer calls, and its script or command the rest.
    boolean layered = made.stream().anyMatch(Step.ToolCall::isOuter);
    List<Call> own = new ArrayList<>();
    List<Result> results = new ArrayList<>();
    List<InnerCall> inner = new ArrayList<>();
    for (Step.ToolCall call : made) {
      if (layered && !call.isOuter()) {
        inner.add(new InnerCall(call.tool(), call.arguments(), call.result().text()));
      } else {
        String id = "call_" + ++calls;
        own.add(new Call(id, call.tool(), call.arguments()));
        results.add(new Result(id, call.result().text()));
      }
    }
    steps.add(new Entry(
        steps.size() + 1,
        Transcript.AGENT,
        turn.text(),
        turn.model(),
        turn.reasoning(),
        metrics("", turn.usage()),
        own,
        own.isEmpty() ? Map.of() : Map.of("results", results),
        inner.isEmpty() ? Map.of() : Map.of("inner_calls", inner)));
  }

  /** ATIF has no way to mark a lower bound, so a partial count is left out. */
  private static Map<String, Object> metrics(String prefix, Usage usage) {
    Map<String, Object> metrics = new LinkedHashMap<>();
    if (!usage.isPartial()) {
      metrics.put(prefix + "prompt_tokens", usage.inputTokens());
      metrics.put(prefix + "completion_tokens", usage.outputTokens());
      metrics.put(prefix + "cached_tokens", usage.cachedTokens());
    }
    return metrics;
  }

  private void add(String source, String message, Map<String, ?> extra) {
    steps.add(
        new Entry(steps.size() + 1, source, message, "", "", Map.of(), List.of(), Map.of(), extra));
  }
}
