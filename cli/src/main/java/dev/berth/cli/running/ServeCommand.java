package dev.berth.cli.running;

import com.google.common.base.Strings;
import dev.berth.cli.flags.Flags;
import dev.berth.cli.flags.SaltOptions;
import dev.berth.cli.terminal.ExitDelay;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Text;
import dev.berth.eval.io.TextFile;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.run.Benchmark;
import dev.berth.eval.run.OpenRun;
import dev.berth.eval.run.RunSpec;
import dev.berth.eval.task.Selection;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.TrainSplit;
import dev.berth.openenv.OpenEnvServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description = "Serve episodes to OpenEnv's clients, for Python harnesses and trainers.",
    footer = {
      "",
      "It prints its address, and serves until Ctrl-C. The split test has the tasks that run would play.",
      "FlowBench and DeepDesk also have the endless split train, which the salt makes if one is given.",
      "",
      "Examples:",
      "  berth serve flowbench --port 8000",
      "  berth serve deepdesk --level hard --split train --salt-file train.salt -o runs/rollouts"
    })
public final class ServeCommand extends OutsideAgentCommand {
  private static final dev.berth.eval.plugin.Option<String> SPLIT =
      dev.berth.eval.plugin.Option.choice("split", "test", "train");

  @Option(
      names = "--port",
      paramLabel = "N",
      order = 1,
      description = "The port (default: a free one).")
  @Nullable
  Integer port;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      order = 1,
      description = "Where to listen (default 127.0.0.1). Any but loopback needs a token.")
  @Nullable
  String host;

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      order = 1,
      description = "A file with the token that clients must send. BERTH_SERVE_TOKEN works too.")
  @Nullable
  Path tokenFile;

  @Option(
      names = "--split",
      paramLabel = "NAME",
      order = 2,
      description = "Serve only test, or only train (default: both, or test with -o).")
  @Nullable
  String split;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      order = 2,
      description =
          "Record the episodes as a run of one split. The same command on the same folder goes on.")
  @Nullable
  Path output;

  @Option(
      names = "--max-sessions",
      paramLabel = "N",
      order = 21,
      description = "Clients at a time (default 1024), if the heap has room for them.")
  @Nullable
  Integer maxSessions;

  @Option(
      names = "--idle-timeout",
      paramLabel = "SECONDS",
      order = 22,
      description = "Close a session that sends nothing for this long (default 3600).")
  @Nullable
  Double idleSeconds;

  @Override
  public Integer call() throws InterruptedException {
    Benchmark named = Benchmark.named(benchmark);
    Optional<String> salt = tasks.salt.read(terminal);
    if (!tasks.namesTasks()) {
      salt.ifPresent(text -> SaltOptions.warnIfShort(text, terminal));
    }
    Chosen chosen = choose(named, salt);
    RunSpec spec = spec(named, chosen.options());

    CountDownLatch stop = new CountDownLatch(1);
    List<OpenRun> runs = new ArrayList<>();
    ExitDelay delay = new ExitDelay(stop::countDown);
    try (delay) {
      try {
        splits(named, chosen.options())
            .forEach(set -> runs.add(OpenRun.of(set, spec, chosen.substrate(), output)));
        serve(runs, stop);
      } finally {
        runs.forEach(OpenRun::close);
      }
      if (output != null) {
        terminal.say("The episodes are in " + output + "; berth report shows them.");
      }
    }
    return 0;
  }

  private List<TaskSet> splits(Benchmark named, Options options) {
    Optional<String> only = Optional.ofNullable(split).map(SPLIT::parse);
    if (only.equals(Optional.of("train"))) {
      if (!(named instanceof Benchmark.Trainable trainable)) {
        throw new InputException("--split: " + named.name() + " has no train split");
      } else if (tasks.namesTasks()
          || !tasks.selection().equals(Selection.all())
          || options.get(Options.SEED).isPresent()
          || options.get(Options.ANSWERS).isPresent()) {
        throw new InputException(
            "--split train takes no flag that chooses tasks, since the client chooses them by seed");
      }
      return List.of(trainable.trainSplit(options));
    }
    TaskSet test = named.load(options).select(tasks.selection());
    terminal.warn(test.warnings());
    return only.isEmpty() && output == null && named instanceof Benchmark.Trainable trainable
        ? List.of(test, trainable.trainSplit(options))
        : List.of(test);
  }

  private RunSpec spec(Benchmark named, Options options) {
    RunSpec spec = RunSpec.of(named.name(), "openenv")
        .withOptions(options)
        .withSelection(tasks.selection())
        .withLimits(limits.limits())
        .withSetup("framework", "an OpenEnv client, served by berth serve (v1)")
        .withSetup(
            "caution",
            "The client was not sandboxed. It chose its attempts, and saw the reward of each before the next.");
    return facts.addTo(
        template.read().map(spec::withPromptTemplate).orElse(spec),
        RunSpec::withModel,
        RunSpec::withSetup);
  }

  private void serve(List<OpenRun> runs, CountDownLatch stop) throws InterruptedException {
    try (OpenEnvServer server =
        applied(OpenEnvServer.builder(runs.toArray(OpenRun[]::new))).start()) {
      terminal.print(server.address());
      for (OpenRun run : runs) {
        terminal.say(
            run.tasks() instanceof TrainSplit train
                ? "Serving the split " + train.about().get("split") + "."
                : "Serving the split test, of " + Text.count(run.tasks().size(), "task") + ".");
      }
      terminal.say("It has room for " + Text.count(server.capacity(), "session")
          + ". Ctrl-C stops the server.");
      stop.await();
    }
  }

  private OpenEnvServer.Builder applied(OpenEnvServer.Builder server) {
    String token = tokenFile != null
        ? TextFile.readSecret(tokenFile).strip()
        : Strings.emptyToNull(terminal.environment().get("BERTH_SERVE_TOKEN"));
    Duration idle = idleSeconds == null ? null : Duration.ofMillis(Math.round(idleSeconds * 1000));
    server = Flags.apply("--port", port, server, OpenEnvServer.Builder::port);
    server = Flags.apply("--host", host, server, OpenEnvServer.Builder::host);
    server = Flags.apply(
        tokenFile != null ? tokenFile.toString() : "BERTH_SERVE_TOKEN",
        token,
        server,
        OpenEnvServer.Builder::token);
    server = Flags.apply("--max-sessions", maxSessions, server, OpenEnvServer.Builder::maxSessions);
    return Flags.apply("--idle-timeout", idle, server, OpenEnvServer.Builder::idleTimeout)
        .onTrial(trial -> {
          if (trial.value().isEmpty() && !trial.isCrash()) {
            terminal.say("berth: " + trial);
          }
        });
  }
}
