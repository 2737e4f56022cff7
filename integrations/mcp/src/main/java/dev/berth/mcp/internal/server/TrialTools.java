package dev.berth.mcp.internal.server;

import static dev.berth.eval.agent.SubmitTool.ANSWER;
import static java.util.stream.Collectors.toSet;

import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.LimitException;
import dev.berth.eval.agent.SubmitTool;
import dev.berth.eval.agent.ToolCommands;
import dev.berth.eval.agent.Trace;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.io.Json;
import dev.berth.eval.tool.Parameter;
import dev.berth.eval.tool.ToolException;
import dev.berth.eval.tool.ToolResult;
import dev.berth.eval.tool.ToolSpec;
import dev.berth.eval.tool.ValueType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What another program may call in a trial: the environment's tools, and two to read the
 * instruction and to submit. Nothing is thrown at the caller, who is at the far end of a pipe.
 */
public final class TrialTools {
  private static final System.Logger LOG = System.getLogger(TrialTools.class.getName());
  private static final Set<String> HELP = Set.of("help", "--help", "-h");

  private final Environment environment;
  private final ToolSpec getInstruction;
  private final SubmitTool submit;
  private final Runnable onFirstCall;
  private final boolean takesSubmission;
  private boolean started;
  private boolean closed;
  private @Nullable String answer;
  private @Nullable InfrastructureException fault;

  public TrialTools(Environment environment, Runnable onFirstCall) {
    this(environment, onFirstCall, true);
  }

  /** Offers the task's tools alone, for a harness that gives the task and takes the answer. */
  public static TrialTools withoutSubmission(Environment environment) {
    return new TrialTools(environment, () -> {}, false);
  }

  private TrialTools(Environment environment, Runnable onFirstCall, boolean takesSubmission) {
    this.environment = environment;
    this.takesSubmission = takesSubmission;
    this.onFirstCall = onFirstCall;
    getInstruction = ToolSpec.of(
        freeName("get_instruction"), "Returns the task to do. Call this first.", ValueType.STRING);
    submit = takesSubmission ? SubmitTool.offerIn(environment) : SubmitTool.of(environment);
    environment.onClose(this::reportFault);
  }

  /** The task's tools keep their names, since its instruction may use them. */
  private String freeName(String wanted) {
    Set<String> taken = environment.tools().specs().stream().map(ToolSpec::name).collect(toSet());
    return Stream.iterate(wanted, name -> "berth_" + name)
        .filter(name -> !taken.contains(name))
        .findFirst()
        .orElseThrow();
  }

  /** Returns what a client is told as it connects. Another harness has its own instruction. */
  String greeting() {
    return takesSubmission ? instruction() : "The tools for your task.";
  }

  public String instruction() {
    return environment.instruction();
  }

  public String submitName() {
    return submit.name();
  }

  List<ToolSpec> specs() {
    if (!takesSubmission) {
      return environment.tools().specs();
    }
    return Stream.of(List.of(getInstruction), environment.tools().specs(), List.of(submit.spec()))
        .flatMap(List::stream)
        .toList();
  }

  /** Calls a tool with the arguments as the client sent them, whatever their shape. */
  ToolResult call(String name, @Nullable Object given) {
    Object arguments = given == null ? Map.of() : given;
    return guarded(() -> {
      if (takesSubmission && name.equals(submit.name())) {
        return submitArguments(arguments);
      }
      if (takesSubmission && name.equals(getInstruction.name())) {
        return ToolResult.of(instruction());
      }
      return environment
          .tools()
          .call(name, arguments instanceof String json ? json : Json.write(arguments));
    });
  }

  /** Runs the words of a command line. */
  ToolResult run(List<String> words) {
    return guarded(() -> {
      if (!takesSubmission) {
        return ToolCommands.run(environment.tools(), words);
      }
      String first = words.isEmpty() ? "help" : words.get(0);
      if (first.equals(submit.name())) {
        return submitWords(words.subList(1, words.size()));
      }
      if (first.equals(getInstruction.name())) {
        return ToolResult.of(instruction());
      }
      boolean isTool =
          environment.tools().specs().stream().anyMatch(spec -> spec.name().equals(first));
      if (HELP.contains(first) && !isTool && words.size() < 2) {
        return ToolResult.of(ToolCommands.usage(environment.tools().specs()) + "\n"
            + getInstruction.name() + "\n  Prints the task again.\n" + submitUsage());
      }
      if (HELP.contains(first) && !isTool && words.get(1).equals(submit.name())) {
        return ToolResult.of(submitUsage());
      }
      return ToolCommands.run(environment.tools(), words);
    });
  }

  private String submitUsage() {
    Parameter parameter = submit.spec().parameters().get(0);
    return submit.name() + (parameter.isRequired() ? " ANSWER" : " [ANSWER]") + "\n  "
        + submit.spec().description() + "\n  ANSWER: " + parameter.description();
  }

  /** One word is the answer as it stands, even if it looks like JSON or {@code name=value}. */
  private ToolResult submitWords(List<String> words) {
    String flag = "--" + ANSWER;
    if (words.equals(List.of("--help"))) {
      return ToolResult.of(submitUsage());
    }
    if (words.isEmpty() || words.equals(List.of(flag))) {
      return submitArguments(Map.of());
    }
    String first = words.get(0);
    if (words.size() == 1) {
      return handIn(first.startsWith(flag + "=") ? first.substring(flag.length() + 1) : first);
    }
    return words.size() == 2 && first.equals(flag)
        ? handIn(words.get(1))
        : ToolResult.error(SubmitTool.refusal("put quotes around an answer that has spaces"));
  }

  private ToolResult submitArguments(Object arguments) {
    try {
      return handIn(submit.answerIn(arguments));
    } catch (ToolException refusal) {
      return ToolResult.error(refusal);
    }
  }

  private synchronized ToolResult handIn(String text) {
    if (closed || !environment.handIn(text)) {
      return over();
    }
    answer = text;
    notifyAll();
    return ToolResult.of("Submitted. The task is over.");
  }

  private ToolResult guarded(Supplier<ToolResult> call) {
    try {
      return admit() ? call.get() : over();
    } catch (LimitException e) {
      boolean inTime =
          environment.trace().timeLeft().filter(left -> !left.isZero()).isPresent();
      return inTime
          ? error(
              "limit",
              e.getMessage() + (takesSubmission ? "; you can still call " + submit.name() : ""))
          : over();
    } catch (IllegalStateException environmentIsClosed) {
      return over();
    } catch (InfrastructureException e) {
      return fail(e);
    } catch (RuntimeException | Error e) {
      LOG.log(System.Logger.Level.WARNING, "a call failed", e);
      return fail(
          new InfrastructureException("a call failed with " + e.getClass().getName()));
    }
  }

  private synchronized boolean admit() {
    if (closed || answer != null) {
      return false;
    }
    if (!started) {
      started = true;
      onFirstCall.run();
      notifyAll();
    }
    return true;
  }

  private synchronized ToolResult over() {
    return answer != null
        ? error("already_submitted", "the task is over, and only the first submission counts")
        : error("trial_over", "the trial has ended or run out of time");
  }

  /** Voids the trial. The cause is not told, since it may hold hidden data. */
  public synchronized ToolResult fail(InfrastructureException cause) {
    if (fault == null) {
      fault = cause;
      notifyAll();
    }
    return error("host_fault", "the harness failed, so this trial will not be scored");
  }

  private static ToolResult error(String code, String reason) {
    return ToolResult.error(new ToolException(code, reason));
  }

  /** Throws the first fault of the host, if there was one. */
  public synchronized void reportFault() {
    if (fault != null) {
      throw fault;
    }
  }

  public synchronized boolean isStarted() {
    return started;
  }

  public synchronized Optional<String> answer() {
    return Optional.ofNullable(answer);
  }

  /** Waits for a submission, a fault, the time limit or {@link #close}. */
  public synchronized void awaitEnd() throws InterruptedException {
    while (!closed && answer == null && fault == null) {
      long nanos = environment.trace().timeLeft().map(Duration::toNanos).orElse(Long.MAX_VALUE);
      if (nanos == 0) {
        return;
      }
      TimeUnit.NANOSECONDS.timedWait(this, nanos);
    }
  }

  /** Returns whether it closed with no submission, fault or limit to explain that. */
  public synchronized boolean isAbandoned() {
    Trace trace = environment.trace();
    return closed
        && answer == null
        && fault == null
        && trace.limitReached().isEmpty()
        && trace.timeLeft().filter(Duration::isZero).isEmpty();
  }

  public synchronized void close() {
    closed = true;
    notifyAll();
  }
}
