package dev.berth.eval.model;

import static java.util.Objects.requireNonNull;

import dev.berth.eval.agent.Meter;
import java.util.Set;

/** Text in, text and usage out. It must be safe to call from many threads. */
@FunctionalInterface
public interface TextModel {
  /**
   * Answers one user message, with no earlier conversation. Time limits, and retries after a
   * transport error or a rate limit, are the model's to make.
   *
   * @throws Exception if there is no reply. The message may be stored with a run, so it must hold
   *     no key.
   */
  Reply complete(String prompt) throws Exception;

  /**
   * As {@link #complete(String)}, within a cost cap. Override it if one call can make several
   * requests, so that each goes through the meter.
   */
  default Reply complete(String prompt, Meter meter) throws Exception {
    meter.requireRoom();
    Reply reply = requireNonNull(complete(prompt), "the model returned no reply");
    meter.add(reply.usage());
    return reply;
  }

  /**
   * Returns the environment variables that hold its key, which an agent's program is then denied.
   */
  default Set<String> secretVariables() {
    return Set.of();
  }
}
