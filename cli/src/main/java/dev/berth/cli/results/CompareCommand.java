package dev.berth.cli.results;

import dev.berth.cli.terminal.Subcommand;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Text;
import dev.berth.eval.report.Report;
import dev.berth.eval.run.Comparison;
import dev.berth.eval.run.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compare",
    description = "Compare runs on the tasks that they share.",
    footer = {
      "",
      "berth compare A B shows A's mean minus B's, so a positive number favours A. With more runs it",
      "prints a table, a ranking, each factor's effect, and score against cost. --format full adds every",
      "pair. -o writes the chart that its name ends in: table.svg, ranking.svg, effects.svg or cost.svg.",
      "",
      "Examples:",
      "  berth compare runs/new runs/old -o new-or-old.html",
      "  berth compare runs/sweep --rows substrate --columns depth --format latex -o cost.svg"
    })
public final class CompareCommand extends Subcommand {

  @Parameters(
      paramLabel = "DIR",
      arity = "1..*",
      description = "The runs' folders, or one that holds several.")
  List<Path> folders = new ArrayList<>();

  @Option(
      names = {"--allow-mismatch", "--force"},
      order = 4,
      description = "Pair tasks by id even if the splits, judges or gold differ, and say so.")
  boolean allowsMismatch;

  @Mixin
  ComparisonOptions layout = new ComparisonOptions();

  @Mixin
  ReportOptions options = new ReportOptions();

  @Override
  public Integer call() {
    List<Run> runs = folders.stream()
        .flatMap(folder -> RunFolders.runsAt(folder).stream())
        .map(Run::open)
        .toList();
    if (runs.size() < 2) {
      throw new InputException(
          folders.get(0) + ": holds one run; name another, or a folder that holds several");
    }
    Comparison comparison =
        layout.layOut(allowsMismatch ? Comparison.allowingMismatch(runs) : Comparison.of(runs));
    Report report = Report.of(comparison);
    String shown = options.shown(report, comparison, comparison::toJson);
    options.write(report, terminal);
    terminal.out().print(shown);
    if (options.files.isEmpty()) {
      ComparisonOptions.writePage(report, folders.get(0), terminal);
    }
    if (options.files.isEmpty() || options.files.stream().anyMatch(CompareCommand::isPage)) {
      runs.forEach(this::writeMissingPage);
    }
    return Results.status(runs);
  }

  private static boolean isPage(Path file) {
    return Text.lower(file.toString()).matches("(?s).*\\.html?");
  }

  /** The comparison's page links to the trials in each run's. */
  private void writeMissingPage(Run run) {
    Path folder = run.directory().orElseThrow();
    if (Files.isWritable(folder) && Files.notExists(folder.resolve(Report.RUN_PAGE))) {
      ReportOptions.writePage(run, page -> {}, terminal);
    }
  }
}
