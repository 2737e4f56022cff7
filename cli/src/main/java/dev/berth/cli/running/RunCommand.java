package dev.berth.cli.running;

import com.google.common.collect.Maps;
import dev.berth.cli.flags.DeclaredFlags;
import dev.berth.cli.terminal.CleanStop;
import dev.berth.cli.terminal.Subcommand;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.plugin.Plugins;
import dev.berth.eval.run.Benchmark;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunGroup;
import dev.berth.eval.run.RunSpec;
import dev.berth.eval.run.Runner;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Run an agent over tasks, store its trials and print the score.",
    abbreviateSynopsis = true,
    footer = {
      "",
      "Examples:",
      "  berth run all",
      "  berth run flowbench -m openai/MODEL --sample 24 --substrate code",
      "  berth run deepdesk --seed 1,2,3 -m openai/MODEL --base-url http://localhost:8000/v1",
      "  berth run deepdesk -a claude-code -m anthropic/MODEL",
      "  berth run userbench --exec 'my-agent --quiet'",
      "  berth run userbench --tasks UserBench --judge offline -a baseline",
      "  berth run flowbench --tasks test.jsonl -a baseline -o runs/baseline",
      "  berth run flowbench --tasks heldout.jsonl --salt-file heldout.salt --sample 24"
    })
public final class RunCommand extends Subcommand implements DeclaredFlags.Holder {
  private static final String ALL = "all";

  @Parameters(
      paramLabel = "BENCH",
      description = "deepdesk, flowbench, userbench, a plug-in's name, or all.")
  String benchmark = "";

  @Option(
      names = "--print-spec",
      order = 42,
      description =
          "Run nothing, and print the run's spec as JSON, for Spark or Runner.of. It holds no key or salt.")
  boolean printSpec;

  @Mixin
  RunFlags flags = new RunFlags();

  @Override
  public DeclaredFlags declared() {
    return flags.tasks.declared;
  }

  @Override
  public Integer call() {
    boolean all = benchmark.equals(ALL);
    if (all
        && !declared()
            .given()
            .only(List.of(Options.TASKS, Options.ANSWERS))
            .values()
            .isEmpty()) {
      throw new InputException(
          "--tasks and --answers belong to one benchmark; name it in place of all");
    } else if (all && printSpec) {
      throw new InputException(
          "--print-spec: a spec is for one benchmark; name it in place of all");
    }
    String agent = flags.agentName(Set.of());
    List<RunSpec> specs = flags.specs(
        all ? Plugins.all(Benchmark.class) : List.of(Benchmark.named(benchmark)), agent, terminal);
    if (printSpec) {
      terminal.print(specs.get(0).toJson());
      return 0;
    }
    flags.hideFolder();
    // Everything is loaded first, so that bad input stops the command before any agent runs.
    List<Runner> runners =
        specs.stream().map(Runner::of).map(flags.launch::applyTo).toList();
    Path folder = flags.folder(benchmark + "-" + agent);
    try (CleanStop stop = new CleanStop(terminal)) {
      List<Run> runs = all
          ? flags.launch.run(
              byBenchmark(runners, folder), folder, flags.facts.setup, stop, terminal)
          : flags.launch.run(runners.get(0), folder, flags.facts.setup, stop, terminal);
      return flags.results.print(runs, all, folder, terminal);
    }
  }

  private static RunGroup byBenchmark(List<Runner> runners, Path folder) {
    return RunGroup.of(
            Maps.uniqueIndex(runners, one -> folder.resolve(one.spec().benchmark())))
        .countingAllIn(folder);
  }
}
