/**
 * The host's side of a benchmark: tasks, which may know their answers, and ways to choose among
 * them. Start at {@link dev.berth.eval.task.TaskSet}. Never hand these types to an agent.
 */
@NullMarked
package dev.berth.eval.task;

import org.jspecify.annotations.NullMarked;
