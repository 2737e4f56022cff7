package dev.berth.cli.running;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.berth.cli.flags.SaltOptions;
import dev.berth.cli.results.Results;
import dev.berth.cli.results.RunFolders;
import dev.berth.cli.terminal.CleanStop;
import dev.berth.cli.terminal.Subcommand;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.HostSecrets;
import dev.berth.eval.io.Text;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunGroup;
import dev.berth.eval.run.Runner;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "resume",
    description = "Go on with a stored run or sweep, as it was started.",
    footer = {
      "",
      "Give the salt again, and have the keys in the environment. Paths are as they were typed, so",
      "resume from the same working directory. -n and --max-cost default to those of the last start.",
      "",
      "Examples:",
      "  berth resume runs/first",
      "  berth resume runs/table --salt-file heldout.salt --max-cost 40"
    })
public final class ResumeCommand extends Subcommand {
  @Parameters(paramLabel = "DIR", description = "The folder of a run, a sweep or run all.")
  Path folder = Path.of("");

  @Option(
      names = {"-y", "--yes"},
      order = 1,
      description = "Use the commands, addresses and files that the run names, without asking.")
  boolean trusts;

  @Mixin
  Results results = new Results(false);

  @Mixin
  SaltOptions salt = new SaltOptions();

  @Mixin
  Launch launch = new Launch();

  @Override
  public Integer call() throws IOException {
    SavedLaunch saved = SavedLaunch.in(folder);
    launch.defaultTo(saved);
    List<Path> parts = RunFolders.within(folder);
    // A sweep's folder may also hold cells that its last start left out.
    List<Path> folders = parts.isEmpty()
        ? List.of(folder)
        : saved.runs().isEmpty()
            ? parts
            : saved.runs().stream().map(folder::resolve).filter(parts::contains).toList();
    Map<Path, Run> stored = Maps.toMap(folders, Run::open);
    stored.values().forEach(ResumeCommand::requireAKnownAgent);
    askAbout(stored.values());
    HostSecrets.add(folder);
    Options secrets = salt.read(terminal)
        .map(text -> Options.none().withSecret(Options.SALT, text))
        .orElse(Options.none());
    Map<Path, Runner> runners =
        Maps.toMap(folders, own -> runner(requireNonNull(stored.get(own)), secrets, saved.setup()));
    try (CleanStop stop = new CleanStop(terminal)) {
      List<Run> runs = parts.isEmpty()
          ? launch.run(
              launch.applyTo(requireNonNull(runners.get(folder))),
              folder,
              saved.setup(),
              stop,
              terminal)
          : launch.run(
              RunGroup.of(runners).countingAllIn(folder), folder, saved.setup(), stop, terminal);
      return runs.size() > 1
              && runs.stream().map(run -> run.spec().benchmark()).distinct().count() == 1
          ? SweepResults.print(runs, launch.layout, folder, results, terminal)
          : results.print(runs, !parts.isEmpty(), folder, terminal);
    }
  }

  private static void requireAKnownAgent(Run run) {
    if (!Runner.agentNames().contains(run.spec().agent())) {
      throw new InputException(
          run.directory().orElseThrow() + ": its agent " + Text.quote(run.spec().agent())
              + " is none that Berth can start; resume it with the command or program that made it");
    }
  }

  private static Runner runner(Run run, Options secrets, Map<String, String> stated) {
    Runner runner = Runner.resuming(run, secrets);
    for (Map.Entry<String, String> fact : stated.entrySet()) {
      runner = runner.setup(fact.getKey(), fact.getValue());
    }
    return runner;
  }

  /** A stored run may be someone else's, and must not start a program or direct a key unseen. */
  private void askAbout(Collection<Run> runs) throws IOException {
    List<String> lines = runs.stream()
        .flatMap(run -> run.spec().optionsToTrust().entrySet().stream())
        .map(option -> Text.printable("  --" + option.getKey() + " " + option.getValue()))
        .distinct()
        .toList();
    if (lines.isEmpty()) {
      return;
    }
    terminal.say(
        folder + " names these commands, addresses or files:\n" + String.join("\n", lines));
    if (trusts) {
      return;
    } else if (!terminal.typed()) {
      throw new InputException("if you trust them, add --yes");
    }
    terminal.say("Use them? [y/N]");
    String answer = new BufferedReader(new InputStreamReader(terminal.in(), UTF_8)).readLine();
    if (answer == null || !Text.lower(answer.strip()).matches("y(es)?")) {
      throw new InputException("nothing was run");
    }
  }
}
