package dev.berth.mcp;

import com.google.common.collect.ImmutableSet;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.internal.Text;
import dev.berth.eval.score.Submission;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** One trial of an {@link ExecAgent}: starts the command, and decides what its ending means. */
final class ExecTrial {
  private static final System.Logger LOG = System.getLogger(ExecAgent.class.getName());
  private static final int MAX_ANSWER_BYTES = 1 << 20;
  private static final int STDERR_BYTES = 64 << 10;
  private static final int STDERR_SHOWN = 2000;
  private static final int STDOUT_SHOWN = 500;
  private static final Duration SHORTEST_WAIT = Duration.ofNanos(20_000);
  private static final Duration LONGEST_WAIT = Duration.ofMillis(10);

  private static final int TEMPORARY_FAILURE = 75;
  private static final int BROKEN_PIPE = 141;
  private static final Set<Integer> NOT_RUNNABLE = Set.of(126, 127);

  private final Environment environment;
  private final Secrets secrets;
  private final TrialTools tools;

  ExecTrial(Environment environment, Secrets secrets) {
    this.environment = environment;
    this.secrets = secrets;
    tools = new TrialTools(environment, () -> {});
  }

  String run(String command, Path startedIn, ProcessBuilder builder)
      throws IOException, InterruptedException, CommandFailedException {
    builder.directory(environment.workspace().toFile());
    Submission untouched = environment.submit(null);
    TrialFolder folder = new TrialFolder();
    environment.onClose(folder);
    try (ProcessTree tree = start(command, startedIn, builder, folder)) {
      Tail out = new Tail(tree.leader().getInputStream(), MAX_ANSWER_BYTES);
      Tail err = new Tail(tree.leader().getErrorStream(), STDERR_BYTES);
      try {
        follow(tree, out, err, folder);
      } finally {
        LOG.log(System.Logger.Level.DEBUG, () -> "trial " + environment.trialId() + endOf(err));
      }
      int status = tree.status();
      // As in "agent | head -1", where the reader had all that it wanted.
      boolean cutOff = status == BROKEN_PIPE && command.contains("|");
      return conclude(cutOff ? 0 : status, out, err, untouched);
    }
  }

  private ProcessTree start(
      String command, Path startedIn, ProcessBuilder builder, TrialFolder folder)
      throws IOException {
    HttpEndpoint endpoint = new HttpEndpoint(tools, 0);
    environment.onClose(endpoint);
    Set<String> taskFiles = ImmutableSet.<String>builder()
        .addAll(environment.inputs())
        .addAll(environment.outputs())
        .build();
    folder.fill(ScriptPaths.resolve(command, startedIn, taskFiles), instruction(), endpoint);

    Map<String, String> variables = builder.environment();
    environment.services().forEach((name, url) -> variables.put(variableOf(name), url.toString()));
    variables.put("BERTH_MCP_URL", endpoint.mcpAddress().toString());
    variables.put("BERTH_MCP_CONFIG", folder.mcpConfig().toString());
    variables.put("BERTH_INSTRUCTION_FILE", folder.instruction().toString());
    variables.put("BERTH_CWD", startedIn.toString());
    exemptLoopbackFromProxies(variables);

    ProcessTree tree = new ProcessTree(builder, folder.launcher(), environment::close);
    environment.onClose(tree);
    return tree;
  }

  private String instruction() {
    StringBuilder text = new StringBuilder(environment.instruction().stripTrailing())
        .append("\n\n---\nThe current folder is your workspace.\n")
        .append("In the shell, `berth-tool help` lists the task's tools and")
        .append(" `berth-tool NAME --argument value` calls one.")
        .append(" The MCP server `berth`, if you have it, offers the same tools.\n");
    for (String service : environment.services().keySet()) {
      text.append("The address of the " + service + " is in the environment variable "
          + variableOf(service) + ".\n");
    }
    return text.append("Give a text answer once, last, with `berth-tool " + tools.submitName()
            + " ANSWER` or the MCP tool `" + tools.submitName()
            + "`. Otherwise all your standard output is taken as the answer.\n")
        .toString();
  }

  private static String variableOf(String service) {
    return "BERTH_" + service.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_") + "_URL";
  }

  /** A proxy cannot reach the trial's addresses, and must not see them. */
  private static void exemptLoopbackFromProxies(Map<String, String> variables) {
    if (variables.keySet().stream().noneMatch(name -> name.matches("(?i)(https?|all)_proxy"))) {
      return;
    }
    String either = variables.getOrDefault("no_proxy", variables.getOrDefault("NO_PROXY", ""));
    for (String name : List.of("no_proxy", "NO_PROXY")) {
      String hosts = variables.getOrDefault(name, either);
      variables.put(
          name, hosts.equals("*") ? hosts : (hosts.isEmpty() ? "" : hosts + ",") + "127.0.0.1");
    }
  }

  /** Reads the command's output until it ends, and then ends all that it started. */
  private void follow(ProcessTree tree, Tail out, Tail err, TrialFolder folder)
      throws IOException, InterruptedException {
    long waitNanos = LONGEST_WAIT.toNanos();
    for (boolean ended = false; !ended; ) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      // The trial is void, so more work would only cost money.
      tools.reportFault();
      boolean answered = out.poll();
      boolean busy = err.poll() || answered;
      // A writer that has just filled the pipe needs only a moment to fill it again.
      waitNanos = busy ? SHORTEST_WAIT.toNanos() : Math.min(LONGEST_WAIT.toNanos(), 2 * waitNanos);
      if (!busy && waitNanos < LONGEST_WAIT.toNanos()) {
        LockSupport.parkNanos(waitNanos);
      }
      ended = tree.leader()
          .waitFor(waitNanos < LONGEST_WAIT.toNanos() ? 0 : waitNanos, TimeUnit.NANOSECONDS);
      if (folder.isDiskFull()) {
        throw diskFilled();
      }
    }
    tree.close();
    tools.reportFault();
    out.drain();
    err.drain();
    // The disk may have been full for too short a time to be seen.
    if (tools.answer().isEmpty() && folder.explains(err.text())) {
      throw diskFilled();
    }
  }

  /** The command may have filled it by itself. */
  private static InfrastructureException diskFilled() {
    return InfrastructureException.unattributed(
        "the workspace's disk filled up while the command ran");
  }

  private String conclude(int status, Tail out, Tail err, Submission untouched)
      throws CommandFailedException {
    tools.close();
    Optional<String> submitted = tools.answer();
    String exited = "the command exited with status " + status;
    // After a submission the work is done, and a second try would be an extra chance.
    if (status == TEMPORARY_FAILURE && submitted.isEmpty()) {
      throw new InfrastructureException(
          exited + ", which says that its provider failed" + endOf(err));
    }
    String printed = out.overflowed() ? "" : secrets.maskAnswer(Text.strip(out.text()));
    String answer = submitted.orElse(printed);
    boolean silent = submitted.isEmpty() && printed.isEmpty() && !out.overflowed();
    boolean producedNothing = silent && environment.submit(null).equals(untouched);
    if (NOT_RUNNABLE.contains(status) && producedNothing && !tools.isStarted()) {
      throw InfrastructureException.fatal(exited
          + ", so a program was not found or is not executable. It runs in the trial's workspace:"
          + " name your own files as \"$BERTH_CWD\"/FILE" + endOf(err));
    }
    if (status != 0) {
      // Programs print their errors there too, so it is shown as the cause and is no answer.
      String said = secrets.maskEnd(out, STDOUT_SHOWN);
      throw new CommandFailedException(
          exited + (said.isEmpty() ? "" : "; standard output: " + said) + endOf(err));
    }
    // A script may well lose the status of the program that failed in it.
    if (producedNothing && !err.text().isBlank()) {
      throw new CommandFailedException("the command produced nothing" + endOf(err));
    }
    environment.handIn(answer);
    if (submitted.isEmpty() && out.overflowed()) {
      throw new CommandFailedException(
          exited + " and printed over 1 MB, which is no answer" + endOf(err));
    }
    return answer;
  }

  private String endOf(Tail err) {
    String end = secrets.maskEnd(err, STDERR_SHOWN);
    return end.isEmpty() ? "" : "; standard error: " + end;
  }
}
