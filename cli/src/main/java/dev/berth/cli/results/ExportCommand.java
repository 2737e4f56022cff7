package dev.berth.cli.results;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.berth.cli.terminal.Subcommand;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Text;
import dev.berth.eval.report.ChatExport;
import dev.berth.eval.report.TrialFrame;
import dev.berth.eval.run.Run;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Write the trials of some runs as a table, or as chats for fine-tuning.",
    footer = {
      "",
      "The table holds the agents' answers, so keep it private for a held-out split.",
      "",
      "Examples:",
      "  berth export runs/table -o trials.csv",
      "  berth export runs/new runs/old --format jsonl",
      "  berth export runs/new --format chat --min-reward 1 -o train.jsonl"
    })
public final class ExportCommand extends Subcommand {
  @Parameters(paramLabel = "DIR", arity = "1..*", description = "Folders of runs or of sweeps.")
  List<Path> folders = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORM",
      description = "csv (the default), jsonl, or chat: JSONL of messages and tools.")
  @Nullable
  String format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write this .csv or .jsonl file, and print nothing.")
  @Nullable
  Path file;

  @Option(
      names = "--min-reward",
      paramLabel = "R",
      description = "For chat: keep only trials with at least this reward.")
  @Nullable
  Double minReward;

  @Option(
      names = "--openai",
      description = "For chat: write OpenAI's form, with arguments as strings and no reasoning.")
  boolean openAi;

  @Option(
      names = "--allow-secret",
      description = "For chat: export secret tasks too, such as a held-out split's.")
  boolean allowSecret;

  @Override
  public Integer call() throws IOException {
    String form = Text.lower(requireNonNullElse(format, "csv"));
    if (form.equals("chat")) {
      return exportChats(RunFolders.openAll(folders));
    } else if (!Set.of("csv", "jsonl").contains(form)) {
      throw new InputException(
          "--format: expected csv, jsonl or chat, found " + Text.quote(format));
    } else if (minReward != null || openAi || allowSecret) {
      throw new InputException("--min-reward, --openai and --allow-secret need --format chat");
    } else if (file != null
        && format != null
        && !Text.lower(file.toString()).endsWith("." + form)) {
      throw new InputException(file + ": expected a name that ends in ." + form);
    }
    List<Run> runs = RunFolders.openAll(folders);
    TrialFrame trials = TrialFrame.of(runs);
    if (file == null) {
      (form.equals("csv") ? trials.csvLines() : trials.jsonLines()).forEach(terminal.out()::print);
    } else {
      trials.write(file);
      terminal.say("Wrote " + file);
    }
    int status = Results.status(runs);
    if (status == Results.INCOMPLETE) {
      terminal.warn(List.of("a run is incomplete, so a mean of these rows is not its score"));
    }
    return status;
  }

  private int exportChats(List<Run> runs) throws IOException {
    ChatExport chats = ChatExport.of(runs)
        .minReward(requireNonNullElse(minReward, 0.0))
        .allowSecret(allowSecret)
        .forOpenAi(openAi);
    terminal.say((file == null
            ? chats.writeTo(new OutputStreamWriter(terminal.out(), UTF_8))
            : chats.write(file))
        .toString());
    terminal.say("A model that is trained on these tasks can no longer be fairly scored on them.");
    // Missing trials bias a table's means, but do no harm to the other transcripts.
    return 0;
  }
}
