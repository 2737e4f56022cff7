package dev.berth.langchain4j;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.berth.eval.agent.Agent;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.plugin.Options;
import dev.berth.langchain4j.internal.chat.Caller;
import dev.berth.langchain4j.internal.chat.Conversation;
import dev.berth.langchain4j.internal.chat.ReplyCache;
import dev.berth.langchain4j.internal.wire.Endpoint;
import dev.berth.langchain4j.internal.wire.HttpChatModel;
import dev.langchain4j.model.chat.ChatModel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A model that calls the task's tools until it replies without one. That reply, less its reasoning,
 * is the answer. The model gets the instruction as one user message, and no system prompt. It is
 * immutable and safe for use from many threads.
 *
 * <pre>{@code
 * Runner.of(FlowBench.builtIn(), "my-model", ChatAgent.of(chatModel)).run(Path.of("runs/first"))
 * }</pre>
 *
 * <p>Whatever the model throws leaves the trial unscored.
 */
public final class ChatAgent implements Agent {
  private final Caller caller;
  private final Map<String, String> facts;
  private final @Nullable ReplyCache cache;

  private ChatAgent(Caller caller, Map<String, String> facts, @Nullable ReplyCache cache) {
    this.caller = caller;
    this.facts = facts;
    this.cache = cache;
  }

  /** Uses your own model. Turn its own retries off, or their time counts against the agent. */
  public static ChatAgent of(ChatModel model) {
    return new ChatAgent(new Caller(requireNonNull(model), "the model"), Map.of(), null);
  }

  /**
   * Uses {@code openai/MODEL}, {@code anthropic/MODEL} or {@code gemini/MODEL}, with the key from
   * the environment. That key goes only to the provider's own address or the one in its
   * {@code *_BASE_URL} variable, unless the option {@code api-key-env} names it.
   *
   * @param options named as the command line's flags are, such as {@code base-url}; the secret
   *     {@code api-key} overrides the environment's
   * @throws InputException if the name or an option cannot be used, or there is no key
   */
  public static ChatAgent of(String model, Options options) {
    Endpoint endpoint = Endpoint.of(model, options, System.getenv());
    ChatAgent agent = new ChatAgent(
        Caller.of(new HttpChatModel(endpoint, false), model, options), endpoint.facts(), null);
    return options
        .path(Options.REPLY_CACHE)
        .map(folder -> agent.withReplyCache(folder, endpoint.identity()))
        .orElse(agent);
  }

  /** Sets how often a request is made again after a rate limit or an outage. The default is 6. */
  public ChatAgent withRetries(int retries) {
    return new ChatAgent(caller.withRetries(retries), facts, cache);
  }

  /**
   * Sets when a request has failed. The default is 10 minutes, or the trial's time limit if that is
   * less.
   */
  public ChatAgent withRequestTimeout(Duration timeout) {
    return new ChatAgent(caller.withTimeout(timeout), facts, cache);
  }

  /**
   * Keeps replies in a folder, and takes them from there when the same attempt at the same task
   * sends the same conversation.
   *
   * @param modelId change it when the model or its settings change
   * @throws InputException if the folder cannot be made
   */
  public ChatAgent withReplyCache(Path folder, String modelId) {
    return new ChatAgent(caller, facts, new ReplyCache(folder, modelId));
  }

  @Override
  public String run(Environment environment) throws InterruptedException {
    return new Conversation(environment, caller, cache).hold();
  }

  @Override
  public Map<String, String> about() {
    return ImmutableMap.<String, String>builder()
        .put(
            "framework",
            "Berth's tool-calling loop v" + Conversation.VERSION + ", with no system prompt")
        .putAll(facts)
        .buildOrThrow();
  }
}
