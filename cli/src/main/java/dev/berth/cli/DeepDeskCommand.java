package dev.berth.cli;

import dev.berth.deepdesk.DeepDesk;
import dev.berth.deepdesk.Scenario;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "deepdesk",
    description = "Generate a DeepDesk-Bench scenario, serve its portal, or score answers to it.",
    synopsisSubcommandLabel = "COMMAND")
final class DeepDeskCommand {
  /** The flag that the subcommands share. */
  static final class Seed {
    @Option(
        names = "--seed",
        paramLabel = "N",
        order = 0,
        description = "The scenario: any whole number of 64 bits (default 1).")
    long seed = DeepDesk.builtIn().seed();

    Scenario scenario() {
      return DeepDesk.scenario(seed);
    }
  }
}
