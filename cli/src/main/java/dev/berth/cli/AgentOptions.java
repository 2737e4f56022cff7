package dev.berth.cli;

import dev.berth.eval.plugin.Options;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that set up an agent and its substrate. */
final class AgentOptions {
  @Option(
      names = "--substrate",
      paramLabel = "NAME",
      order = 22,
      description = "How the agent reaches the tools: tools (the default), code or command.")
  @Nullable
  String substrate;

  @Option(
      names = "--exec",
      paramLabel = "COMMAND",
      order = 23,
      description =
          "The agent is this shell command. It runs in a sandbox, in the trial's workspace, with the instruction on standard input.")
  @Nullable
  String exec;

  @Option(
      names = "--exec-env",
      paramLabel = "NAME",
      order = 24,
      description =
          "Pass on a variable that an outside agent would be denied, such as GEMINI_API_KEY. Repeatable.")
  List<String> execVariables = new ArrayList<>();

  @Option(
      names = "--gateway",
      order = 23,
      description =
          "Relay the requests of --exec to the model of -m, count them, and allow it no other network.")
  boolean gateway;

  @Option(
      names = "--exec-mount",
      paramLabel = "PATH[:rw]",
      order = 24,
      description =
          "Add a file or a folder to an outside agent's sandbox, read-only unless :rw follows. Repeatable.")
  List<String> mounts = new ArrayList<>();

  @Option(
      names = "--sandbox",
      paramLabel = "KIND",
      order = 24,
      description = "bubblewrap (the default), or none to run an outside agent unconfined.")
  @Nullable
  String sandbox;

  @Option(
      names = "--max-memory",
      paramLabel = "MB",
      order = 33,
      description = "Memory of each trial's sandbox (default 8192).")
  @Nullable
  String maxMemory;

  @Option(
      names = "--max-processes",
      paramLabel = "N",
      order = 33,
      description = "Processes in each trial's sandbox (default 512).")
  @Nullable
  String maxProcesses;

  @Mixin
  ModelOptions model = new ModelOptions();

  Options addTo(Options options) {
    Map<String, @Nullable Object> given = new HashMap<>();
    given.put(Options.SUBSTRATE, substrate);

    given.put("exec", exec);
    given.put("gateway", gateway ? "true" : null);
    given.put("exec-mount", mounts.isEmpty() ? null : String.join("\n", mounts));
    given.put(Options.SANDBOX, sandbox);
    given.put("max-memory", maxMemory);
    given.put("max-processes", maxProcesses);
    given.put("exec-env", execVariables.isEmpty() ? null : String.join(",", execVariables));
    return Flags.addTo(model.addTo(options), given);
  }
}
