package dev.berth.cli.running;

import dev.berth.cli.results.Results;
import dev.berth.cli.terminal.ExitDelay;
import dev.berth.eval.agent.ClientLeftException;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.SubmitTool;
import dev.berth.eval.agent.Substrate;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.run.Benchmark;
import dev.berth.eval.run.RunRecorder;
import dev.berth.eval.run.RunSpec;
import dev.berth.eval.run.Runner;
import dev.berth.eval.run.SharedRun;
import dev.berth.eval.run.Trial;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import dev.berth.mcp.TrialServer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "mcp",
    description = "Serve one task to an MCP client, and score what it submits.",
    footer = {
      "",
      "The client reaches the workspace only through the task's tools. One that only lists the tools",
      "uses no attempt. The exit status is 1 if the trial is unscored.",
      "",
      "Commands that differ only in --task and --http fill the same run, even at the same time. A task",
      "whose attempt is used is not served again, but a server that is killed before it has stored its",
      "trial leaves the attempt unused. These trials have no timings.",
      "",
      "Examples:",
      "  berth list flowbench                         the ids of the tasks",
      "  berth mcp flowbench --task ID -o runs/mine   as the command in a client's settings",
      "  berth mcp flowbench --task ID --http         prints the address to give a client"
    })
public final class McpCommand extends OutsideAgentCommand {
  private static final String AGENT = "mcp";

  @Option(
      names = "--task",
      paramLabel = "ID",
      required = true,
      order = 1,
      description = "The task to serve.")
  String taskId = "";

  @Option(
      names = "--http",
      order = 2,
      description = "Serve streamable HTTP on 127.0.0.1, in place of standard input and output.")
  boolean http;

  @Option(
      names = "--port",
      paramLabel = "N",
      order = 3,
      description = "The port for --http (default: a free one).")
  @Nullable
  Integer port;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      order = 5,
      description =
          "Store the trial in this run, which plans all the selected tasks. Each has one attempt.")
  @Nullable
  Path output;

  @Override
  public Integer call() throws InterruptedException {
    if (port != null && !http) {
      throw new InputException("--port needs --http");
    }
    Benchmark named = Benchmark.named(benchmark);
    Chosen chosen = choose(named, tasks.salt.read(terminal));
    TaskSet selected = named.load(chosen.options()).select(tasks.selection());
    terminal.warn(selected.warnings());
    Task task = selected.task(taskId);
    // A task that cannot be scored is refused before any work is spent on it.
    var unusedVerifier = task.verifier();

    SharedRun run = SharedRun.of(selected, spec(selected, chosen), output);
    Optional<Trial> earlier = run.resume(task);
    if (earlier.isPresent()) {
      terminal.say(output + " already has this task's attempt.");
      return report(earlier.get());
    }
    return serve(task, chosen.substrate(), run);
  }

  /** Describes the run as a runner would. */
  private RunSpec spec(TaskSet selected, Chosen chosen) {
    Runner runner = Runner.of(selected, AGENT, environment -> "");
    RunSpec spec = template
        .read()
        .map(runner::promptTemplate)
        .orElse(runner)
        .limits(limits.limits())
        .substrate(chosen.substrate())
        .setup("framework", "an MCP client, served by berth mcp (v1)")
        .setup("caution", "The client was not sandboxed, and its clock began at its first call.")
        .spec();
    spec = spec.withOptions(chosen.options().withAll(spec.options().values()))
        .withSelection(tasks.selection());
    return facts.addTo(spec, RunSpec::withModel, RunSpec::withSetup);
  }

  private int serve(Task task, Substrate substrate, SharedRun run) throws InterruptedException {
    Optional<Thread> stdio;
    int status;
    try (Environment environment = task.open()) {
      Environment applied = substrate.apply(environment);
      Environment prompted =
          run.spec().promptTemplate().map(own -> own.apply(task, applied)).orElse(applied);
      Environment handed = SubmitTool.of(prompted).askedForIn(prompted);
      TrialServer server = TrialServer.of(handed, limits.limits());
      // Many clients leave by a signal, and a person ends an HTTP trial with Ctrl-C.
      ExitDelay delay = new ExitDelay(server::close);
      try (delay) {
        stdio = listen(server);
        status = finish(task, environment.withInstruction(handed.instruction()), server, run);
      }
    }
    // A client takes a server that exits first for one that crashed.
    if (stdio.isPresent()) {
      stdio.get().join();
    }
    return status;
  }

  /** Returns the thread that reads standard input, if that is the transport. */
  private Optional<Thread> listen(TrialServer server) {
    if (http) {
      terminal.print(server.serveHttp(port == null ? 0 : port));
      terminal.say("Serving " + taskId + " until it is submitted. Ctrl-C ends the trial.");
      return Optional.empty();
    }
    if (terminal.typed()) {
      terminal.say("Waiting for an MCP client on standard input. See berth mcp --help.");
    }
    Thread reader =
        new Thread(() -> server.serveStdio(terminal.in(), terminal.out()), "berth-mcp-stdio");
    reader.setDaemon(true);
    reader.start();
    return Optional.of(reader);
  }

  private int finish(Task task, Environment environment, TrialServer server, SharedRun run)
      throws InterruptedException {
    Function<RunRecorder, Trial> store;
    try {
      String answer = server.awaitAnswer();
      store = recorder -> recorder.record(task, 1, environment.submit(answer), environment.trace());
    } catch (ClientLeftException left) {
      store = recorder -> recorder.recordThrown(task, 1, environment, left);
    }
    environment.close();
    if (!server.isStarted() && environment.trace().hostFault().isEmpty()) {
      terminal.say("No tool was called, so nothing is scored or stored.");
      return 0;
    }
    return report(run.record(task, store));
  }

  private int report(Trial trial) {
    terminal.say(trial.toString());
    return trial.value().isPresent() ? 0 : Results.INCOMPLETE;
  }
}
