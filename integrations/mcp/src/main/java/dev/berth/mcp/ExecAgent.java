package dev.berth.mcp;

import static dev.berth.eval.internal.Secrets.requireNoKeyIn;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedSet;
import dev.berth.eval.agent.Agent;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.internal.CommandScripts;
import dev.berth.eval.internal.RunFiles;
import dev.berth.eval.internal.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * An agent that is a shell command. It runs in the trial's workspace with the instruction on
 * standard input, and reaches the tools over MCP or through the command {@code berth-tool}. Its
 * answer is what it submits, or else its standard output. All that it starts ends with the trial.
 *
 * <p>Any exit status but 0, before a submission or a limit, is a crash, and what the command
 * printed is then no answer. Status 75 says that its provider failed. Status 126 or 127 with no
 * work done stops the run, and so does a change to the command's programs and scripts.
 *
 * <p>The command is not sandboxed. It needs a Unix system with {@code bash}, and {@code setsid} or
 * {@code perl}. An agent is immutable.
 */
public final class ExecAgent implements Agent {
  private final String command;
  private final Set<String> passed;
  private final Path startedIn;
  private final Map<String, String> addedVariables;
  private final CommandScripts scripts;

  /** Tests give the folder, and variables as if this process had them. */
  ExecAgent(
      String command, Set<String> passed, Path startedIn, Map<String, String> addedVariables) {
    this.command = command;
    this.passed = passed;
    this.startedIn = startedIn;
    this.addedVariables = addedVariables;
    Map<String, String> variables = new HashMap<>(System.getenv());
    variables.putAll(addedVariables);
    requireNoKeyIn("--exec", command, variables);
    scripts = new CommandScripts(command, startedIn, variables.getOrDefault("PATH", ""));
  }

  /**
   * Runs a command with {@code sh -c}. A relative path to its program, or to an interpreter's
   * script, is taken from this process's working folder.
   *
   * @throws InputException if the command is blank, or spells out a key
   */
  public static ExecAgent of(String command) {
    if (command.isBlank()) {
      throw new InputException("--exec: the command is empty");
    }
    return new ExecAgent(command, Set.of(), Path.of("").toAbsolutePath(), Map.of());
  }

  /**
   * Passes on {@code GEMINI_API_KEY} or {@code CURSOR_API_KEY}, which are otherwise withheld. If it
   * holds the key of the run's judge, the run stops at its first trial.
   *
   * @throws InputException for {@code BERTH_SALT}, {@code SIMBENCH_JUDGE}, or what is no name
   */
  public ExecAgent passing(String variable) {
    Secrets.requirePassable(variable);
    Set<String> more =
        ImmutableSortedSet.<String>naturalOrder().addAll(passed).add(variable).build();
    return new ExecAgent(command, more, startedIn, addedVariables);
  }

  @Override
  public String run(Environment environment) throws Exception {
    if (!ProcessTree.isOnPath("bash")) {
      throw InfrastructureException.fatal("the exec agent needs a Unix system with bash on PATH");
    }
    scripts.changed().ifPresent(file -> {
      throw InfrastructureException.fatal(file.getFileName()
          + " has changed since the agent was set up; put it back to go on, or start a new run");
    });
    ProcessBuilder builder = new ProcessBuilder();
    builder.environment().putAll(addedVariables);
    Secrets secrets = new Secrets(builder.environment(), environment.secretVariables());
    Set<String> withheld = new TreeSet<>(builder.environment().keySet());
    secrets.removeFrom(builder.environment(), passed);
    withheld.removeAll(builder.environment().keySet());
    try {
      return new ExecTrial(environment, secrets).run(command, startedIn, builder);
    } catch (CommandFailedException e) {
      // A command that failed for want of its key would otherwise look like a poor agent.
      throw withheld.isEmpty()
          ? e
          : new CommandFailedException("without " + String.join(" and ", withheld)
              + ", which Berth withholds, " + e.getMessage());
    } catch (InfrastructureException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // All that the command itself can do wrong is a CommandFailedException.
      throw new InfrastructureException("the command could not be run: " + e, e);
    }
  }

  @Override
  public Map<String, String> about() {
    ImmutableMap.Builder<String, String> facts = ImmutableMap.<String, String>builder()
        .put("framework", "another program, run by Berth's exec agent (v1)")
        .put("command", Text.printable(command))
        .put(
            "instruction_note",
            "a few lines after the instruction tell of berth-tool, MCP, the services and how to answer")
        .put("caution", "The agent was not sandboxed, and could read whatever this user can.");
    scripts.fact().ifPresent(digest -> facts.put(RunFiles.SCRIPTS_FACT, digest));
    return facts.buildOrThrow();
  }
}
