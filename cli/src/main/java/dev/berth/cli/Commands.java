package dev.berth.cli;

import dev.berth.cli.deepdesk.DeepDeskCommand;
import dev.berth.cli.flags.DeclaredFlags;
import dev.berth.cli.flowbench.FlowBenchCommand;
import dev.berth.cli.harbor.HarborCommand;
import dev.berth.cli.jshell.JShellCommand;
import dev.berth.cli.results.CompareCommand;
import dev.berth.cli.results.ExportCommand;
import dev.berth.cli.results.ReportCommand;
import dev.berth.cli.running.ListCommand;
import dev.berth.cli.running.McpCommand;
import dev.berth.cli.running.MergeCommand;
import dev.berth.cli.running.RescoreCommand;
import dev.berth.cli.running.ResumeCommand;
import dev.berth.cli.running.RunCommand;
import dev.berth.cli.running.ScoreCommand;
import dev.berth.cli.running.ServeCommand;
import dev.berth.cli.running.SweepCommand;
import dev.berth.cli.terminal.Subcommand;
import dev.berth.cli.terminal.Terminal;
import dev.berth.cli.userbench.UserBenchCommand;
import java.util.List;
import picocli.CommandLine;

/** The tree of commands. */
final class Commands {
  private static final List<String> NAMES = List.of(
      "list",
      "run",
      "sweep",
      "resume",
      "score",
      "rescore",
      "report",
      "compare",
      "merge",
      "export",
      "mcp",
      "serve",
      "deepdesk",
      "flowbench",
      "userbench",
      "harbor",
      "jshell");

  static {
    // The parser would otherwise look for these types at every start, though no flag has one.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    System.setProperty("picocli.disable.closures", "true");
  }

  private Commands() {}

  /**
   * Builds only the command that is named, if one is: reading the flags of all would be most of a
   * quick one's time.
   */
  static CommandLine forArguments(Terminal terminal, String... args) {
    CommandLine berth = new CommandLine(new BerthCommand());
    for (String name : neededBy(List.of(args))) {
      berth.addSubcommand(named(name, terminal));
    }
    prepare(berth, terminal, List.of(args));
    return berth;
  }

  private static List<String> neededBy(List<String> arguments) {
    if (arguments.equals(List.of("--version")) || arguments.equals(List.of("-V"))) {
      return List.of();
    }
    return !arguments.isEmpty() && NAMES.contains(arguments.get(0))
        ? arguments.subList(0, 1)
        : NAMES;
  }

  private static void prepare(CommandLine command, Terminal terminal, List<String> arguments) {
    if (command.getCommand() instanceof Subcommand subcommand) {
      subcommand.attach(terminal);
    }
    if (command.getCommand() instanceof DeclaredFlags.Holder holder) {
      holder.declared().addTo(command.getCommandSpec(), arguments);
    }
    command.getSubcommands().values().forEach(below -> prepare(below, terminal, arguments));
  }

  private static Object named(String name, Terminal terminal) {
    return switch (name) {
      case "list" -> new ListCommand();
      case "run" -> new RunCommand();
      case "sweep" -> new SweepCommand();
      case "resume" -> new ResumeCommand();
      case "merge" -> new MergeCommand();
      case "export" -> new ExportCommand();
      case "score" -> new ScoreCommand();
      case "rescore" -> new RescoreCommand();
      case "report" -> new ReportCommand();
      case "compare" -> new CompareCommand();
      case "mcp" -> new McpCommand();
      case "serve" -> new ServeCommand();
      case "deepdesk" -> DeepDeskCommand.withSubcommands(terminal);
      case "flowbench" -> new FlowBenchCommand();
      case "userbench" -> UserBenchCommand.withSubcommands(terminal);
      case "harbor" -> HarborCommand.withSubcommands();
      case "jshell" -> new JShellCommand();
      default -> throw new IllegalArgumentException(name);
    };
  }
}
