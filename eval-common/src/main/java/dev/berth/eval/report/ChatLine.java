package dev.berth.eval.report;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.berth.eval.agent.Step;
import dev.berth.eval.agent.SubmitTool;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.Text;
import dev.berth.eval.run.Status;
import dev.berth.eval.run.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds one trial's conversation from its steps. The calls that follow a turn are that turn's. A
 * trace with no turns has a message for each call, and one for the answer.
 */
final class ChatLine {
  /** The trial's conversation is not known. */
  static final class Unfaithful extends Exception {
    private static final long serialVersionUID = 1;

    Unfaithful(String reason) {
      super(reason, null, false, false);
    }
  }

  private record Schema(
      String name,
      String description,
      Map<String, @Nullable Object> inputSchema,
      @Nullable Boolean takesAnswer) {
    Map<String, Object> asFunction() {
      return ImmutableMap.of(
          "type",
          "function",
          "function",
          ImmutableMap.of("name", name, "description", description, "parameters", inputSchema));
    }
  }

  private record Schemas(List<Schema> tools) {}

  private final List<Map<String, Object>> messages = new ArrayList<>();
  private final List<Schema> tools;
  private final boolean forOpenAi;
  private @Nullable Map<String, Object> turn;
  private List<Object> callsOfTurn = new ArrayList<>();
  private int calls;

  private ChatLine(String toolsJson, boolean forOpenAi) {
    tools = Json.read("a trial's tools", "{\"tools\":" + toolsJson + "}", Schemas.class).tools;
    this.forOpenAi = forOpenAi;
  }

  static String of(Trial trial, @Nullable String system, boolean forOpenAi) throws Unfaithful {
    require(
        trial.toolsJson().isPresent(),
        "the run lacks the tools' schemas, as do imported runs, predictions and those of format 1");
    require(trial.traceGap().isEmpty(), trial.traceGap().orElse(""));
    // The calls of the last reply are then missing, or the reply itself.
    require(trial.limit().isEmpty(), "a limit stopped the agent");
    require(trial.truncatedReplies() == 0, "a reply was cut short");
    require(trial.agentError().isEmpty(), "the agent threw");
    require(trial.status() == Status.SCORED, "the agent handed in nothing");

    ChatLine chat = new ChatLine(trial.toolsJson().orElseThrow(), forOpenAi);
    if (system != null) {
      chat.add("system", system);
    }
    chat.add("user", trial.instruction().orElse(""));
    chat.addSteps(trial.steps());
    chat.addAnswer(trial);
    Map<String, Object> line = new LinkedHashMap<>(Map.of("messages", chat.messages));
    // OpenAI refuses an empty list, and a data set needs the same columns in every row.
    if (!chat.tools.isEmpty() || !forOpenAi) {
      line.put("tools", chat.tools.stream().map(Schema::asFunction).toList());
    }
    return Json.write(line);
  }

  private void addSteps(List<Step> steps) throws Unfaithful {
    // On a substrate, the agent never saw the calls of the task's own tools.
    boolean onASubstrate = steps.stream()
        .anyMatch(step -> step instanceof Step.ToolCall call && call.isOuter() && !isTold(call));
    for (Step step : steps) {
      if (step instanceof Step.Turn reply) {
        require(!endsInAReply(), "the steps are not one conversation");
        turn = add("assistant", reply.text());
        callsOfTurn = new ArrayList<>();
        if (!reply.reasoning().isEmpty() && !forOpenAi) {
          turn.put("reasoning_content", reply.reasoning());
        }
      } else if (step instanceof Step.ToolCall call && isTold(call)) {
        addTold(
            call.tool().substring(1, call.tool().length() - 1), call.result().text());
      } else if (step instanceof Step.ToolCall call && call.isOuter() == onASubstrate) {
        addCall(call);
      }
    }
  }

  /** A model that makes up such a name gets an error. */
  private static boolean isTold(Step.ToolCall call) {
    return call.isOuter()
        && !call.result().isError()
        && call.tool().matches("\\((system|user|assistant)\\)");
  }

  private void addTold(String role, String text) {
    if (role.equals("assistant") && endsInAReply()) {
      messages.remove(messages.size() - 1);
    }
    add(role, text);
    // A system prompt is traced after the instruction, but was sent before it.
    if (role.equals("system") && messages.size() == 2) {
      Collections.swap(messages, 0, 1);
    }
  }

  private void addCall(Step.ToolCall call) throws Unfaithful {
    require(
        call.result().isError() || tools.stream().anyMatch(tool -> tool.name.equals(call.tool())),
        "the agent used tools of its own");
    String id = addRequest(call.tool(), call.arguments());
    String text = call.result().text();
    // Providers refuse empty text, so a model is sent it in quotes.
    Map<String, Object> result =
        add("tool", turn != null && text.isBlank() ? Json.write(text) : text);
    result.put("tool_call_id", id);
    if (!forOpenAi) {
      result.put("name", call.tool());
    }
  }

  /** Returns the call's id. */
  @CanIgnoreReturnValue
  private String addRequest(String tool, Map<String, ?> given) {
    if (turn == null) {
      callsOfTurn = new ArrayList<>();
    }
    // Nine letters and digits, which is the strictest template's rule.
    String id = "call" + Strings.padStart(Integer.toString(++calls), 5, '0');
    Object arguments = forOpenAi ? Json.write(given) : given;
    callsOfTurn.add(ImmutableMap.of(
        "id",
        id,
        "type",
        "function",
        "function",
        ImmutableMap.of("name", tool, "arguments", arguments)));
    (turn == null ? add("assistant", "") : turn).put("tool_calls", callsOfTurn);
    return id;
  }

  private void addAnswer(Trial trial) throws Unfaithful {
    String answer = trial.answer().orElse("");
    Optional<Schema> submit =
        tools.stream().filter(tool -> tool.takesAnswer != null).findFirst();
    if (turn == null && submit.isPresent()) {
      boolean onlyFiles =
          answer.isEmpty() && !trial.submission().orElseThrow().fileNames().isEmpty();
      // Its result would be the verdict, which is left out.
      addRequest(
          submit.orElseThrow().name, onlyFiles ? Map.of() : Map.of(SubmitTool.ANSWER, answer));
    } else if (turn == null) {
      add("assistant", answer);
    } else {
      // An agent may trace its turns only to count their tokens.
      require(
          endsInAReply()
              && (String.valueOf(turn.get("content")).contains(Text.strip(answer))
                  || !trial.submission().orElseThrow().fileNames().isEmpty()),
          "the steps do not end in a reply with the answer");
    }
  }

  private boolean endsInAReply() {
    return "assistant".equals(messages.get(messages.size() - 1).get("role"));
  }

  @CanIgnoreReturnValue
  private Map<String, Object> add(String role, String content) {
    Map<String, Object> message =
        new LinkedHashMap<>(ImmutableMap.of("role", role, "content", content));
    messages.add(message);
    return message;
  }

  private static void require(boolean condition, String otherwise) throws Unfaithful {
    if (!condition) {
      throw new Unfaithful(otherwise);
    }
  }
}
