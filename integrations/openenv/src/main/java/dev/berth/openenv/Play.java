package dev.berth.openenv;

import com.google.common.collect.ImmutableMap;
import dev.berth.eval.agent.LimitException;
import dev.berth.eval.agent.SubmitTool;
import dev.berth.eval.agent.Toolbox;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.io.Fields;
import dev.berth.eval.io.Json;
import dev.berth.eval.run.OpenRun;
import dev.berth.eval.run.Trial;
import dev.berth.eval.score.Finding;
import dev.berth.eval.score.Reward;
import dev.berth.eval.tool.ToolException;
import dev.berth.eval.tool.ToolResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One episode as its client sees it. Its session's lock guards all but {@link #interruptCall}. */
final class Play {
  // The trace keeps every call, so one episode could otherwise fill the heap of all.
  private static final int MOST_CHARACTERS = 8 * Message.MAX_SIZE;

  private final OpenRun.Episode episode;
  private final String id;
  private final String taskId;
  private final String instruction;
  private final SubmitTool submit;
  private final Consumer<Trial> onTrial;
  private int steps;
  private long characters;
  private @Nullable Thread calling;
  private volatile boolean over;
  private String unscored = "the run could not be written";
  private @Nullable Map<String, Object> verdict;
  private volatile boolean told;

  Play(OpenRun.Episode episode, String id, String taskId, Consumer<Trial> onTrial) {
    this.episode = episode;
    this.id = id;
    this.taskId = taskId;
    this.onTrial = onTrial;
    submit = SubmitTool.offerIn(episode.environment());
    instruction = submit.askedForIn(episode.environment()).instruction();
  }

  /** The tools are not under "tools", which OpenEnv's MCP client takes for a list of them alone. */
  Observation first() {
    return Observation.of(ImmutableMap.of(
        "task_id", taskId,
        "instruction", instruction,
        "available_tools", tools()));
  }

  List<Json.Written> tools() {
    return ToolList.write(ToolList.of(episode.environment(), submit));
  }

  Observation call(String tool, Object arguments, int size) {
    return step(tool, () -> {
      if (tool.equals(submit.name())) {
        return handIn(arguments);
      }
      characters += size;
      return characters > MOST_CHARACTERS
          ? limit("the calls of an episode may come to " + (MOST_CHARACTERS >> 20) + " MB")
          : callTool(tool, arguments);
    });
  }

  private ToolResult handIn(Object arguments) {
    try {
      String answer = submit.answerIn(arguments);
      end(() -> episode.submit(answer));
      return ToolResult.of(answer);
    } catch (ToolException refusal) {
      return ToolResult.error(refusal);
    }
  }

  /** A model often writes the action itself, and an error of the protocol would spare it its 0. */
  Observation refuse(String reason) {
    return step("", () -> ToolResult.error(ToolException.invalidArgument(reason)));
  }

  private Observation step(String tool, Supplier<ToolResult> action) {
    steps++;
    endIfLate();
    if (!over) {
      ToolResult result = action.get();
      endIfLate();
      if (!over) {
        return Observation.ofCall(tool, result);
      }
    }
    boolean toldBefore = told;
    told = true;
    if (verdict == null) {
      throw Refusal.unscored(unscored);
    } else if (toldBefore) {
      return Observation.ofCall(tool, error("trial_over", "the episode has ended"))
          .ending(null);
    }
    return Observation.ofCall(tool, ToolResult.of(verdict)).ending((Double) verdict.get("reward"));
  }

  private ToolResult callTool(String tool, Object arguments) {
    Toolbox toolbox = episode.environment().tools();
    try {
      setCalling(Thread.currentThread());
      try {
        return arguments instanceof Map<?, ?> named
            ? toolbox.call(tool, byName(named))
            : toolbox.call(tool, arguments instanceof String json ? json : Json.write(arguments));
      } finally {
        setCalling(null);
        boolean unusedFlag = Thread.interrupted();
      }
    } catch (LimitException e) {
      return limit(String.valueOf(e.getMessage()));
    } catch (RuntimeException | Error e) {
      fail(
          e instanceof InfrastructureException
              ? e
              : new InfrastructureException("a call failed: " + e, e));
      return error("host_fault", "the host failed");
    }
  }

  @SuppressWarnings("unchecked") // The names in a JSON object are text.
  private static Map<String, ?> byName(Map<?, ?> parsed) {
    return (Map<String, ?>) parsed;
  }

  private synchronized void setCalling(@Nullable Thread thread) {
    calling = thread;
  }

  synchronized void interruptCall() {
    if (calling != null) {
      calling.interrupt();
    }
  }

  boolean isLate() {
    return !over && episode.isOutOfTime();
  }

  /** Returns whether the client has been told how it ended. Until then, a call will tell. */
  boolean isConcluded() {
    return told;
  }

  void endIfLate() {
    if (isLate()) {
      end(() -> episode.submit(null));
    }
  }

  void fail(Throwable cause) {
    if (!over) {
      end(() -> episode.fail(cause));
    }
  }

  private void end(Supplier<Trial> ending) {
    over = true;
    Trial trial;
    try {
      trial = ending.get();
    } catch (RuntimeException e) {
      Refusal unusedButLogged = Refusal.of(e);
      return;
    }
    unscored = trial.isCrash()
        ? "it was abandoned"
        : trial.submission().isPresent() ? "its verifier gave no verdict" : "the host failed";
    trial.value().ifPresent(reward -> verdict = verdictOn(trial, reward));
    onTrial.accept(trial);
  }

  private static Map<String, Object> verdictOn(Trial trial, double reward) {
    Map<String, Object> verdict = new LinkedHashMap<>();
    verdict.put("reward", reward);
    verdict.put("status", Fields.nameOf(trial.status()));
    verdict.put("parts", trial.reward().map(Reward::parts).orElse(Map.of()));
    // Sorted, since their order and number may follow the gold.
    verdict.put(
        "findings",
        trial.findings().stream().map(Finding::code).distinct().sorted().toList());
    trial.limit().ifPresent(limit -> verdict.put("limit", Fields.nameOf(limit)));
    return verdict;
  }

  Map<String, Object> state() {
    Map<String, Object> state = new LinkedHashMap<>(
        ImmutableMap.of("episode_id", id, "step_count", steps, "task_id", taskId, "done", over));
    if (over) {
      state.putAll(verdict != null ? verdict : Map.of("unscored", unscored));
    }
    return state;
  }

  private ToolResult limit(String reason) {
    return error("limit", reason + "; you can still call " + submit.name());
  }

  private static ToolResult error(String code, String reason) {
    return ToolResult.error(new ToolException(code, reason));
  }
}
