package dev.berth.cli.running;

import dev.berth.cli.flags.AgentFacts;
import dev.berth.cli.flags.LimitOptions;
import dev.berth.cli.flags.TasksCommand;
import dev.berth.cli.flags.TemplateOption;
import dev.berth.eval.agent.Substrate;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.plugin.Plugins;
import dev.berth.eval.run.Benchmark;
import dev.berth.eval.run.RunSpec;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;

/** A command that serves tasks to an agent that calls in, and which Berth does not start. */
abstract class OutsideAgentCommand extends TasksCommand.OfBenchmark {
  /** What the flags chose. The options do not name the substrate. */
  record Chosen(Options options, Substrate substrate) {}

  @Mixin
  AgentFacts facts = new AgentFacts();

  @Mixin
  TemplateOption template = new TemplateOption();

  @Mixin
  LimitOptions limits = new LimitOptions();

  OutsideAgentCommand() {
    tasks.declared.and(List.of(Options.SUBSTRATE)).of(Substrate.class).and(RunSpec.ownOptions());
  }

  /** Refuses an option that neither the benchmark nor the substrate reads. */
  final Chosen choose(Benchmark named, Optional<String> salt) {
    Options given = tasks.options(named, salt, terminal);
    Substrate plain = Substrate.named(given.get(Options.SUBSTRATE).orElse("tools"));
    Options options = given.only(name -> !name.equals(Options.SUBSTRATE.name()));
    Plugins.requireRead(options, List.of(named, plain), RunSpec.ownOptions());
    return new Chosen(options, plain.configured(options.only(plain.optionNames()::contains)));
  }
}
