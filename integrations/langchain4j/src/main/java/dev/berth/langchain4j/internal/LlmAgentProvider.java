package dev.berth.langchain4j.internal;

import com.google.common.collect.Sets;
import dev.berth.eval.agent.Agent;
import dev.berth.eval.agent.AgentProvider;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.plugin.internal.Settings;
import dev.berth.langchain4j.ChatAgent;
import java.util.Set;

/** The agent {@code llm}. */
public final class LlmAgentProvider implements AgentProvider {
  @Override
  public String name() {
    return "llm";
  }

  @Override
  public Set<String> optionNames() {
    return Sets.union(Settings.OF_A_MODEL, Set.of(Options.REPLY_CACHE, Options.SYSTEM));
  }

  @Override
  public Agent create(Options options) {
    return ChatAgent.of(
        options
            .get(Options.MODEL)
            .orElseThrow(
                () -> new InputException("the agent llm needs a model: add -m PROVIDER/MODEL")),
        options);
  }
}
