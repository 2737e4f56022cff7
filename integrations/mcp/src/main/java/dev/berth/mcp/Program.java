package dev.berth.mcp;

import dev.berth.mcp.internal.sandbox.AgentFiles;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** What an {@link ExecAgent} runs: the user's command, or a coding agent that Berth knows. */
interface Program {
  /**
   * Returns whether it is the user's own, which inherits the user's variables and may speak by its
   * exit status.
   */
  boolean isUsersOwn();

  /** Adds what it is made of to its sandbox. */
  void addTo(AgentFiles files);

  /**
   * Returns the facts that define it. The function runs a shell command where the trials will run,
   * and gives its output.
   */
  Map<String, String> facts(UnaryOperator<String> shell);

  /** Returns the name of a file of its own that has changed since it was set up. */
  Optional<String> changed();

  /** Returns its shell command for a trial, after writing any settings. */
  String command(CodingSession session, Set<String> taskFiles) throws IOException;

  /** Returns its answer, given the end of its standard output; empty if it did not finish. */
  Optional<String> answer(String output);
}
