package dev.berth.cli.running;

import com.google.common.collect.Maps;
import dev.berth.cli.results.Results;
import dev.berth.cli.results.RunFolders;
import dev.berth.cli.terminal.Subcommand;
import dev.berth.eval.run.Run;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "merge",
    description =
        "Join the shards of a run, or further attempts of the same setup, into a new run.",
    footer = {
      "",
      "It needs no tasks, salt or key, and refuses runs that differ in anything else.",
      "Given the folders of sweeps, it merges each cell.",
      "",
      "Examples:",
      "  berth merge runs/shard-1 runs/shard-2 -o runs/whole",
      "  berth merge runs/monday runs/tuesday -o runs/two-attempts"
    })
public final class MergeCommand extends Subcommand {
  @Parameters(paramLabel = "DIR", arity = "2..*", description = "The runs' folders.")
  List<Path> folders = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      required = true,
      description = "A new or empty folder for the merged run.")
  Path output = Path.of("");

  @Mixin
  Results results = new Results(false);

  @Override
  public Integer call() {
    List<String> cells = folders.stream()
        .flatMap(folder -> RunFolders.within(folder).stream())
        .map(cell -> String.valueOf(cell.getFileName()))
        .distinct()
        .toList();
    // All are merged before any is saved, so that a refusal leaves nothing behind.
    Map<String, Run> merged = Maps.toMap(
        cells.isEmpty() ? List.of("") : cells,
        cell -> Run.merge(
            folders.stream().map(folder -> Run.open(folder.resolve(cell))).toList()));
    List<Run> saved = new ArrayList<>();
    merged.forEach((cell, run) -> saved.add(run.saveTo(output.resolve(cell))));
    SavedLaunch.ofMerged(folders).writeInto(output);
    return results.print(saved, !cells.isEmpty(), output, terminal);
  }
}
