package dev.berth.cli.running;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.berth.cli.flags.DeclaredFlags;
import dev.berth.cli.flags.Flags;
import dev.berth.cli.results.ComparisonOptions;
import dev.berth.cli.results.RunFolders;
import dev.berth.cli.terminal.CleanStop;
import dev.berth.cli.terminal.Subcommand;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Text;
import dev.berth.eval.run.Benchmark;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Sweep;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "sweep",
    description = "Run every combination of some settings, and compare the runs.",
    abbreviateSynopsis = true,
    footer = {
      "",
      "It takes the flags of berth run. -n and --max-cost hold for all the runs together.",
      "The same command resumes the sweep, and runs only the new cells of any added values.",
      "",
      "Examples:",
      "  berth sweep flowbench --vary model=openai/A,openai/B --vary substrate=tools,code -o runs/table",
      "  berth sweep deepdesk --vary model=openai/A,anthropic/B --max-cost 20 -o runs/desk \\",
      "      --when model=openai/A price=1,8 --when model=anthropic/B price=3,15"
    })
public final class SweepCommand extends Subcommand implements DeclaredFlags.Holder {
  private static final Splitter VALUES = Splitter.onPattern("(?<!\\\\),").trimResults();

  @Parameters(
      paramLabel = "BENCH",
      description = "deepdesk, flowbench, userbench, or a plug-in's name.")
  String benchmark = "";

  @Option(
      names = "--vary",
      paramLabel = "FLAG=A,B",
      required = true,
      order = 0,
      description =
          "A flag and its values: model, agent, a limit, prompt-template or any option. An empty value leaves an option out, and \\, is a comma. Repeatable.")
  List<String> varied = new ArrayList<>();

  @Option(
      names = "--when",
      paramLabel = "FLAG=A OTHER=VALUE",
      hideParamSyntax = true,
      arity = "2",
      order = 0,
      description =
          "Set another flag only in the cells with this value, such as a model's price. Repeatable.")
  List<String> extras = new ArrayList<>();

  @Mixin
  RunFlags flags = new RunFlags();

  @Mixin
  ComparisonOptions layout = flags.launch.layout;

  @Override
  public DeclaredFlags declared() {
    return flags.tasks.declared;
  }

  @Override
  public Integer call() {
    List<Map.Entry<String, String>> factors =
        varied.stream().map(typed -> setting("--vary", typed)).toList();
    String agent = flags.agentName(factors.stream().map(Map.Entry::getKey).collect(toSet()));
    Sweep sweep = Sweep.of(
        flags.specs(List.of(Benchmark.named(benchmark)), agent, terminal).get(0));
    for (Map.Entry<String, String> factor : factors) {
      sweep = Flags.apply("--vary", factor, sweep, SweepCommand::vary);
    }
    for (List<String> extra : Lists.partition(extras, 2)) {
      Map.Entry<String, String> cells = setting("--when", extra.get(0));
      sweep = Flags.apply(
          "--when",
          setting("--when", extra.get(1)),
          sweep,
          (so, own) -> so.when(cells.getKey(), cells.getValue(), own.getKey(), own.getValue()));
    }
    Path folder = flags.folder(benchmark + "-sweep");
    try (CleanStop stop = new CleanStop(terminal)) {
      List<Run> runs =
          flags.launch.run(sweep.into(folder), folder, flags.facts.setup, stop, terminal);
      return SweepResults.print(runs, layout, folder, flags.results, terminal);
    } finally {
      if (flags.output == null) {
        RunFolders.removeIfEmpty(folder);
      }
    }
  }

  private static Sweep vary(Sweep sweep, Map.Entry<String, String> factor) {
    return sweep.vary(
        factor.getKey(),
        VALUES
            .splitToStream(factor.getValue())
            .map(value -> value.replace("\\,", ","))
            .toArray(String[]::new));
  }

  private static Map.Entry<String, String> setting(String flag, String typed) {
    List<String> parts = Splitter.on('=').limit(2).splitToList(typed);
    if (parts.size() < 2) {
      throw new InputException(flag + ": expected FLAG=VALUE, found " + Text.quote(typed));
    }
    return Map.entry(Text.lower(parts.get(0).strip()).replaceFirst("^--", ""), parts.get(1));
  }
}
