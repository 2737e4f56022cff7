package dev.berth.mcp;

import com.google.common.base.Joiner;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Lists;
import dev.berth.eval.agent.Agent;
import dev.berth.eval.agent.AgentProvider;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.LimitException;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.HostSecrets;
import dev.berth.eval.io.Text;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.plugin.Plugins;
import dev.berth.mcp.internal.sandbox.Caps;
import dev.berth.mcp.internal.sandbox.Mount;
import dev.berth.mcp.internal.sandbox.Places;
import dev.berth.mcp.internal.sandbox.Sandbox;
import dev.berth.process.Bubblewrap;
import dev.berth.process.Gateway;
import dev.berth.process.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An agent that is another program: a shell command, or a coding agent by name. It runs in the
 * trial's workspace with the instruction on standard input, and reaches the tools over MCP or
 * through the command {@code berth-tool}. Its answer is what it submits, or else its standard
 * output. All that it starts ends with the trial.
 *
 * <p>It runs in a sandbox, which needs Linux and bubblewrap. There it sees the system's programs,
 * its own files and its workspace. With a gateway it reaches its model through Berth, and has no
 * other network.
 *
 * <pre>{@code
 * ExecAgent.of("python3 agent.py").withGateway("openai/MODEL", Options.none())
 * ExecAgent.named("claude-code", "anthropic/MODEL", Options.none())
 * }</pre>
 *
 * <p>Any exit status but 0, before a submission or a limit, is a crash, and what the command
 * printed is then no answer. An agent is immutable.
 *
 * <p>{@code berth-tool} is a bash script that needs no variable and uses no proxy. It and the MCP
 * server show the tools of the run's substrate. If a proxy is set, 127.0.0.1 is added to
 * {@code no_proxy}. A pipeline runs with {@code pipefail}, under bash where sh lacks that.
 *
 * <p>The salt, the judge's keys and the values of variables that are named like keys are stored as
 * {@code [secret]}. That holds for values of at least 8 characters in standard error, and of at
 * least 16 in standard output, whose surrounding white space is dropped.
 *
 * <p>With a gateway, the trace has the model's text and reasoning, the calls of the agent's own
 * tools, and what the model was told. Once the agent has submitted, only a request that it was
 * still waiting for can leave the trial unscored.
 */
public final class ExecAgent implements Agent {
  private static final String CAUTION = "caution";

  private enum Confinement {
    WHERE_POSSIBLE,
    ALWAYS,
    NONE
  }

  // Each is set only on a fresh copy, which is then never changed.
  private final Program program;
  private final Path startedIn;
  private final Map<String, String> variables;
  private Set<String> passed = Set.of();
  private List<Mount> mounts = List.of();
  private Caps caps = Caps.DEFAULTS;
  private Confinement confinement = Confinement.WHERE_POSSIBLE;
  private @Nullable Gateway gateway;
  private @Nullable String storedCaution;

  private final Supplier<Launcher> launcher = Suppliers.memoize(this::newLauncher);
  private final Supplier<Map<String, String>> facts = Suppliers.memoize(this::findFacts);

  /** Tests give the folder, and variables in place of this process's. */
  ExecAgent(Program program, Path startedIn, Map<String, String> variables) {
    this.program = program;
    this.startedIn = startedIn;
    this.variables = variables;
  }

  /**
   * Runs a command with {@code sh -c}. A relative path to its program, or to an interpreter's
   * script, is taken from this process's working folder.
   *
   * @throws InputException if the command is blank, or spells out a key
   */
  public static ExecAgent of(String command) {
    Path here = Path.of("").toAbsolutePath();
    return new ExecAgent(new ShellProgram(command, here, System.getenv()), here, System.getenv());
  }

  /**
   * Runs an installed coding agent, {@code claude-code}, {@code codex} or {@code gemini-cli}, with
   * a gateway to its model.
   *
   * @param options named as the command line's flags are, such as {@code base-url} and
   *     {@code reasoning}
   * @throws InputException if the program is not installed, or the model or an option cannot be
   *     used
   */
  public static ExecAgent named(String name, String model, Options options) {
    List<CodingProgram> known = Plugins.all(AgentProvider.class).stream()
        .filter(CodingProgram.class::isInstance)
        .map(CodingProgram.class::cast)
        .toList();
    CodingProgram kind = known.stream()
        .filter(one -> one.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new InputException("unknown coding agent " + Text.quote(name)
            + "; expected one of " + Lists.transform(known, CodingProgram::name)));
    Plugins.requireRead(options, List.of(kind), List.of());
    return ExecOptions.agentOf(kind, options.with(Options.MODEL, model));
  }

  static ExecAgent of(CodingProgram kind, String model, Options options) {
    if (!Text.lower(model).startsWith(kind.provider() + "/")) {
      throw new InputException(kind.name() + " speaks only " + kind.provider()
          + "'s API, so expected -m " + kind.provider() + "/MODEL, found " + Text.quote(model)
          + "; for another server of that API, add --base-url");
    }
    return new ExecAgent(
            new NamedProgram(kind, options, System.getenv()),
            Path.of("").toAbsolutePath(),
            System.getenv())
        .withGateway(model, options);
  }

  /**
   * Relays the program's requests to a model, and takes the rest of its network away. The
   * provider's usual variables give it an address and a token for one trial. This needs
   * {@code berth-langchain4j} on the class path.
   *
   * @param options {@code base-url}, {@code api-key-env}, {@code max-retries},
   *     {@code request-timeout}, and the secret {@code api-key}
   * @throws InputException if the model or an option cannot be used, or there is no key
   */
  public ExecAgent withGateway(String model, Options options) {
    Gateway made = Plugins.find(Gateway.Provider.class, "gateway")
        .orElseThrow(() ->
            new InputException("a gateway needs dev.berth:berth-langchain4j on the class path"))
        .create(model, options.only(Options.OF_A_CONNECTION), variables, !program.isUsersOwn());
    return changed(copy -> copy.gateway = made);
  }

  /**
   * Passes on a variable that is otherwise withheld, such as {@code GEMINI_API_KEY}. If it holds
   * the key of the run's judge or gateway, the run stops at its first trial.
   *
   * @throws InputException for {@code BERTH_SALT}, {@code SIMBENCH_JUDGE}, or what is no name
   */
  public ExecAgent passing(String variable) {
    Secrets.requirePassable(variable);
    return changed(copy -> copy.passed =
        ImmutableSortedSet.<String>naturalOrder().addAll(passed).add(variable).build());
  }

  /**
   * Adds a file or a folder to the sandbox, for reading. A run refuses one that holds tasks,
   * answers, salts or runs.
   */
  public ExecAgent mounting(Path path) {
    return mounting(new Mount(path, false));
  }

  /**
   * As {@link #mounting}, for writing too. All trials share it. A file that does not exist is made.
   */
  public ExecAgent mountingWritable(Path path) {
    return mounting(new Mount(path, true));
  }

  private ExecAgent mounting(Mount mount) {
    return changed(copy ->
        copy.mounts = ImmutableList.<Mount>builder().addAll(mounts).add(mount).build());
  }

  /**
   * Sets the most memory of a trial's sandbox, which is a limit of the trial. The default is 8,192
   * MB.
   */
  public ExecAgent withMaxMegabytes(int megabytes) {
    return alwaysSandboxed().changed(copy -> copy.caps = new Caps(megabytes, caps.processes()));
  }

  /**
   * Sets the most processes of a trial's sandbox, which is a limit of the trial. The default is
   * 512.
   */
  public ExecAgent withMaxProcesses(int processes) {
    return alwaysSandboxed().changed(copy -> copy.caps = new Caps(caps.megabytes(), processes));
  }

  /**
   * Runs it with no sandbox, so that it can read whatever this user can. Reports say so beside the
   * score.
   */
  public ExecAgent unconfined() {
    return changed(copy -> copy.confinement = Confinement.NONE);
  }

  ExecAgent alwaysSandboxed() {
    return changed(copy -> copy.confinement = Confinement.ALWAYS);
  }

  private ExecAgent changed(Consumer<ExecAgent> change) {
    ExecAgent copy = new ExecAgent(program, startedIn, variables);
    copy.passed = passed;
    copy.mounts = mounts;
    copy.caps = caps;
    copy.confinement = confinement;
    copy.gateway = gateway;
    copy.storedCaution = storedCaution;
    change.accept(copy);
    return copy;
  }

  /** Where no sandbox can be made, only a command on smoke tasks runs without one unasked. */
  @Override
  public ExecAgent prepared(boolean smoke) {
    boolean fallsBack = smoke
        && program.isUsersOwn()
        && confinement == Confinement.WHERE_POSSIBLE
        && Bubblewrap.obstacle().isPresent();
    // A copy, since this run's secrets may be others than an earlier one's.
    ExecAgent agent = fallsBack ? unconfined() : changed(copy -> {});
    Launcher unused = agent.launcher.get();
    return agent;
  }

  private Launcher newLauncher() {
    if (confinement == Confinement.NONE) {
      return new Launcher(program, startedIn, variables, passed, gateway, null, caps);
    }
    Bubblewrap.obstacle()
        .or(() -> gateway == null ? Optional.empty() : Launcher.obstacleToABridge())
        .ifPresent(why -> {
          throw new InputException("an outside agent needs a sandbox, and " + why
              + ". To run it unconfined, add --sandbox none");
        });
    Sandbox sandbox = new Sandbox(
        Places.of(startedIn, variables),
        variables,
        this::holdsAKey,
        mounts,
        program.isUsersOwn(),
        program::addTo);
    return new Launcher(program, startedIn, variables, passed, gateway, sandbox, caps);
  }

  private boolean holdsAKey(String text) {
    return (gateway != null && gateway.isKeyIn(text))
        || HostSecrets.holdsAJudgesKey(text, variables);
  }

  @Override
  public String run(Environment environment) throws Exception {
    if (Programs.find("bash").isEmpty()) {
      throw InfrastructureException.fatal("an outside agent needs a Unix system with bash on PATH");
    }
    program.changed().ifPresent(file -> {
      throw InfrastructureException.fatal(file
          + " has changed since the agent was set up; put it back to go on, or start a new run");
    });
    environment.trace().noteGap("an outside agent has prompts and tools of its own");
    try {
      return new ExecTrial(launcher.get(), environment).run();
    } catch (InfrastructureException | LimitException | Gateway.NoMoreRequests e) {
      throw e;
    } catch (InputException e) {
      throw InfrastructureException.fatal(String.valueOf(e.getMessage()));
    } catch (IOException | RuntimeException e) {
      // All that the command itself can do wrong is a CommandFailedException.
      throw new InfrastructureException("the command could not be run: " + e, e);
    }
  }

  @Override
  public Map<String, String> about() {
    return facts.get();
  }

  private Map<String, String> findFacts() {
    Map<String, String> all =
        new LinkedHashMap<>(program.facts(command -> launcher.get().outputOf(command)));
    all.put(
        "instruction_note",
        "a few lines after the instruction tell of berth-tool, MCP, the services and how to answer");
    if (gateway != null) {
      all.put("provider", gateway.provider());
      all.put("model", gateway.model());
      all.put("gateway", "Berth relayed and counted the model's requests");
    }
    if (storedCaution != null) {
      all.put(CAUTION, storedCaution);
    } else if (confinement == Confinement.NONE) {
      all.put(ExecOptions.SANDBOX.name(), "none");
      all.put(
          CAUTION,
          "UNCONFINED: the agent was not sandboxed, and could read whatever this user can.");
    } else {
      all.put(
          ExecOptions.SANDBOX.name(),
          "bubblewrap, with " + caps
              + (mounts.isEmpty()
                  ? ""
                  : "; it also had " + Text.printable(Joiner.on(", ").join(mounts))));
      all.put(
          "network",
          gateway == null ? "the host's" : "none but the trial's tools, services and gateway");
      if (gateway == null) {
        all.put(
            CAUTION,
            "The agent was sandboxed, but had the host's network, and so any answers that are on the web.");
      }
    }
    return Collections.unmodifiableMap(all);
  }

  /** A stored run that names no sandbox had none, and goes on under its own words for that. */
  @Override
  public ExecAgent resuming(Map<String, String> setup) {
    boolean hadNone = confinement == Confinement.NONE
        && !setup.containsKey(ExecOptions.SANDBOX.name())
        && setup.getOrDefault(CAUTION, "").contains("not sandboxed");
    return hadNone ? changed(copy -> copy.storedCaution = setup.get(CAUTION)) : this;
  }
}
