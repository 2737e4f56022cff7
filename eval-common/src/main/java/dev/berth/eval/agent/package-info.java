/**
 * The agent's side of a trial. Start at {@link dev.berth.eval.agent.Agent} and
 * {@link dev.berth.eval.agent.Environment}. No public method here leads to a task, a verifier or
 * the data behind a tool.
 */
@NullMarked
package dev.berth.eval.agent;

import org.jspecify.annotations.NullMarked;
