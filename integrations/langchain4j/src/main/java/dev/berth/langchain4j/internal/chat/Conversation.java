package dev.berth.langchain4j.internal.chat;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.Limit;
import dev.berth.eval.agent.LimitException;
import dev.berth.eval.agent.Step;
import dev.berth.eval.agent.Trace;
import dev.berth.eval.io.Json;
import dev.berth.eval.tool.ToolResult;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One trial's tool-calling loop. */
public final class Conversation {
  /**
   * Raise it with any change to what the model is sent, so that a stored run is not resumed under
   * another.
   */
  public static final int VERSION = 1;

  // Millions of tokens, which no provider takes. The trace and each request must fit in the heap.
  private static final int MOST_CHARACTERS = 24 << 20;

  private static final Pattern NOT_IN_A_NAME = Pattern.compile("[^A-Za-z0-9_-]");
  private static final String CALL_WAS_MALFORMED =
      "error: your tool call could not be parsed, so nothing was run. Make it again, with valid arguments.";
  private static final String REPLY_WAS_MALFORMED =
      "error: your reply could not be parsed, so nothing was run. Give it again.";

  private final Environment environment;
  private final Caller caller;
  private final ReplyCache.@Nullable Chain cache;
  private final List<ToolSpecification> tools;
  private final List<ChatMessage> messages = new ArrayList<>();
  private final Set<String> callIds = new HashSet<>();
  private long characters;

  /** Takes "" for no system prompt. */
  public Conversation(
      Environment environment, String system, Caller caller, @Nullable ReplyCache cache) {
    this.environment = environment;
    this.caller = caller;
    this.cache = cache == null ? null : cache.chain(environment, system);
    if (!system.isEmpty()) {
      messages.add(SystemMessage.from(system));
    }
    tools = environment.tools().specs().stream().map(ToolSchemas::of).toList();
  }

  /** Returns the answer, which is "" if the last reply was cut short. */
  public String hold() throws InterruptedException {
    try {
      String answer = converse();
      caller.succeeded();
      return answer;
    } catch (LimitException e) {
      caller.succeeded();
      throw e;
    }
  }

  private String converse() throws InterruptedException {
    Trace trace = environment.trace();
    messages.add(UserMessage.from(environment.instruction()));
    while (true) {
      if (characters > MOST_CHARACTERS) {
        trace.stopAt(Limit.CONTEXT);
      }
      trace.requireTurn();
      Completion completion = next();
      Step.Turn turn = completion.turn();
      characters += turn.text().length() + turn.reasoning().length();
      AiMessage message = completion.message();
      if (completion.isOutOfTime()) {
        // A replay may come here a moment sooner than the first run did.
        trace.timeLeft().ifPresent(trace::charge);
        return "";
      } else if (completion.isFiltered()) {
        throw completion.filterFault();
      } else if (turn.isTruncated()) {
        // Its tool calls may be cut short too.
        return "";
      } else if (message.hasToolExecutionRequests()) {
        callTools(message);
      } else if (completion.isMalformed()) {
        // Some chat templates need the roles to alternate.
        boolean whole =
            Completion.WHOLE_REPLY.equals(message.attributes().get(Completion.MALFORMED_CALL));
        messages.add(AiMessage.from(traced("(assistant)", whole ? "(a reply)" : "(a tool call)")));
        messages.add(
            UserMessage.from(traced("(user)", whole ? REPLY_WAS_MALFORMED : CALL_WAS_MALFORMED)));
      } else {
        return turn.text();
      }
    }
  }

  private String traced(String speaker, String text) {
    environment.trace().addOwnCall(Step.ToolCall.of(speaker, Map.of(), ToolResult.of(text)));
    return text;
  }

  private Completion next() throws InterruptedException {
    ChatRequest request = ChatRequest.builder()
        .messages(List.copyOf(messages))
        .toolSpecifications(tools)
        .build();
    ReplyCache.Chain cache = this.cache;
    if (cache == null) {
      return caller.call(request, environment, this::record);
    }
    Optional<Completion> kept = cache.find();
    if (kept.isEmpty()) {
      return caller.call(request, environment, reply -> record(cache.keep(reply)));
    }
    Completion replayed = record(kept.get());
    // So that a rerun meets the time limit where the first run did.
    environment.trace().charge(replayed.took());
    return replayed;
  }

  private Completion record(Completion reply) {
    environment.trace().addTurn(reply.turn());
    return reply;
  }

  /**
   * Runs the calls in order. The message goes back whole, since its attributes may hold signed
   * reasoning.
   */
  private void callTools(AiMessage message) {
    List<ToolExecutionRequest> calls = new ArrayList<>();
    List<ChatMessage> results = new ArrayList<>();
    for (ToolExecutionRequest asked : message.toolExecutionRequests()) {
      String name = Strings.isNullOrEmpty(asked.name()) ? "unnamed" : asked.name();
      CallArguments arguments = new CallArguments(asked.arguments());
      ToolResult result = arguments.call(environment.tools(), name);
      // Providers refuse a history with a name that no tool could have.
      name = Ascii.truncate(NOT_IN_A_NAME.matcher(name).replaceAll("_"), 64, "");
      if (arguments.wereRepaired() || !name.equals(asked.name())) {
        environment.trace().noteGap("Berth repaired a call, and did not store it as it was made");
      }
      ToolExecutionRequest call = ToolExecutionRequest.builder()
          .id(distinct(asked.id()))
          .name(name)
          .arguments(arguments.toSendBack())
          .build();
      // Providers refuse empty text.
      String text = result.text().isBlank() ? Json.write(result.text()) : result.text();
      characters += call.arguments().length() + text.length();
      calls.add(call);
      results.add(ToolExecutionResultMessage.builder()
          .id(call.id())
          .toolName(name)
          .text(text)
          .isError(result.isError())
          .build());
      if (cache != null) {
        cache.add(text);
      }
    }
    messages.add(message.toBuilder().toolExecutionRequests(calls).build());
    messages.addAll(results);
  }

  private String distinct(@Nullable String given) {
    String id = given;
    for (int number = callIds.size() + 1;
        id == null || id.isBlank() || !callIds.add(id);
        number++) {
      // Nine letters and digits, which is the strictest server's rule.
      id = "call" + Strings.padStart(Integer.toString(number), 5, '0');
    }
    return id;
  }
}
