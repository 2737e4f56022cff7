package dev.berth.eval.agent;

/** A budget that can end an agent's work. More may be added, so give a switch a default. */
public enum Limit {
  TIME,
  TOOL_CALLS,
  TURNS,
  TOKENS,
  /** The model's own limit on a conversation. */
  CONTEXT,
  /** The memory of a sandbox. */
  MEMORY,
  /** The processes in a sandbox. */
  PROCESSES
}
