package dev.berth.eval.report;

import static dev.berth.eval.report.Html.tag;

import com.google.common.collect.ImmutableMap;
import dev.berth.eval.internal.LenientText;
import dev.berth.eval.internal.engine.StopReasons;
import dev.berth.eval.internal.store.RunFolder;
import dev.berth.eval.io.Text;
import dev.berth.eval.run.Estimate;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Score;
import dev.berth.eval.run.Summary;
import dev.berth.eval.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** A run's page: the score and what qualifies it, the tables, and then the trials. */
final class RunPage {
  private static final String UNDEFINED = "undefined";
  private static final int LONGEST_REASON = 1000;

  private RunPage() {}

  /** Returns the page that may be passed on. */
  static String of(Run run) {
    return run.isSecret()
        ? page(
            run,
            /* withholds= */ true,
            "These tasks are secret, so this page has no questions, answers or transcripts."
                + " Those are in " + Report.PRIVATE_PAGE + ", in the run's folder.")
        : page(run, /* withholds= */ false, "");
  }

  static String privateOf(Run run) {
    return page(
        run,
        /* withholds= */ false,
        "PRIVATE: this page has the questions and answers of secret tasks. Share " + Report.RUN_PAGE
            + " in its place.");
  }

  private static String page(Run run, boolean withholds, String secrecy) {
    TrialList trials = new TrialList(run, withholds);
    Html notice =
        secrecy.isEmpty() ? Html.NONE : tag(withholds ? "p.secrecy" : "p.secrecy.private", secrecy);
    return Html.page(
        (secrecy.isEmpty() || withholds ? "" : "PRIVATE: ") + run.summary().title(),
        tag(
            "div.run",
            notice,
            scores(run, withholds, Optional.of(trials.links())),
            trials.section()),
        trials.data());
  }

  /** Returns the page without its trials, and so without links. */
  static Html scores(Run run) {
    return tag("div.run", scores(run, run.isSecret(), Optional.empty()));
  }

  private static Html scores(Run run, boolean withholds, Optional<TrialLinks> links) {
    Summary summary = run.summary();
    List<Table> tables = new ArrayList<>(summary.allTables());
    // Before the setup, which comes last.
    Spending.of(summary).ifPresent(spending -> tables.add(tables.size() - 1, spending));
    return Html.join(
        tag(
            "header",
            tag("h1", summary.title()),
            progress(run, withholds),
            tag("div.tiles", tiles(summary)),
            counts(summary.overall(), links.isPresent()),
            Charts.caveats(withholds ? summary.shareableCaveats() : summary.caveats())),
        Charts.legend("trivial baseline"),
        tables.stream()
            .map(table -> Charts.section(
                table, (row, column) -> links.flatMap(to -> to.ofCell(table, row, column))))
            .toList());
  }

  private static Html progress(Run run, boolean withholds) {
    Score score = run.summary().overall();
    String ran = (score.trials() - score.notRun()) + " of " + Text.count(score.trials(), "trial");
    // The run that an interrupted runner returns has no reason, but its folder has.
    Optional<String> reason = run.stopReason()
        .or(() ->
            run.directory().filter(folder -> !score.isComplete()).flatMap(RunFolder::stopReasonIn));
    if (reason.isPresent()) {
      String why = withholds && !StopReasons.isBerthsOwn(reason.get())
          ? "an error that only " + Report.PRIVATE_PAGE + " gives"
          : Text.shorten(reason.get(), LONGEST_REASON);
      return tag("p.progress", tag("b", "Stopped after " + ran + ": "), Text.collapse(why));
    }
    return score.notRun() == 0
        ? Html.NONE
        : tag(
            "p.progress",
            tag("b", "Unfinished: "),
            ran + " had run when this page was made. If the run is still going, reload for more.");
  }

  private static List<Html> tiles(Summary summary) {
    Score score = summary.overall();
    List<Html> tiles = new ArrayList<>();
    if (!score.isComplete()) {
      tiles.add(Charts.tile(
          "Mean reward, incomplete",
          score.meanRange().toString(),
          "the range that " + Text.count(score.unscored() + score.notRun(), "missing trial")
              + " can still give"));
    }
    tiles.add(Charts.tile(
        score.isComplete() ? "Mean reward" : "Mean of the trials that count",
        shown(score.mean()),
        score.estimate().map(RunPage::uncertainty).orElse("no trial counts")));
    if (summary.mean().isPresent()) {
      summary
          .lenientMeans()
          .forEach((name, mean) -> tiles.add(Charts.tile(
              LenientText.label(name),
              mean.map(known -> Text.fourPlaces(known.mean())).orElse(UNDEFINED),
              mean.map(known -> "not the score; " + uncertainty(known))
                  .orElse(LenientText.UNKNOWN))));
    }
    if (score.rerun() > 0) {
      tiles.add(Charts.tile(
          "Reruns as zero",
          shown(score.meanWithRerunsAsZero()),
          Text.count(score.rerun(), "trial") + " ran again after an unexplained failure"));
    }
    tiles.add(Charts.tile(
        "Trivial baseline",
        shown(score.baseline()),
        score.baseline().isPresent() ? "on the same tasks" : "not known for all these tasks"));
    tiles.add(Charts.tile(
        "Errors as zero",
        shown(score.meanWithGapsAsZero()),
        Text.count(score.unscored() + score.notRun(), "trial") + " unscored or not run"));
    tiles.add(Charts.tile(
        "Macro mean",
        summary.macro().map(macro -> Text.fourPlaces(macro.mean())).orElse(UNDEFINED),
        summary
            .macro()
            .map(macro -> "by " + summary.groupTag() + "; " + uncertainty(macro))
            .orElse("it needs groups, each with a score")));
    summary
        .cost()
        .ifPresent(cost -> tiles.add(Charts.tile(
            summary.isCostPartial() ? "Cost, at least" : "Cost",
            Text.cell(cost),
            "of the agent's model")));
    summary
        .judgeCost()
        .ifPresent(cost ->
            tiles.add(Charts.tile("Judge's cost", Text.cell(cost), "at the judge's price")));
    summary
        .attemptSd()
        .ifPresent(spread -> tiles.add(Charts.tile(
            "Noise of a rerun",
            Text.fourPlaces(spread),
            "standard deviation of the attempts' means")));
    return tiles;
  }

  private static String uncertainty(Estimate estimate) {
    return estimate
        .ci95()
        .map(interval -> "95% interval " + interval + ", standard error " + shown(estimate.stderr())
            + ", " + estimate.clusters() + " clusters")
        .orElse("no interval from one task or cluster");
  }

  private static String shown(OptionalDouble figure) {
    return figure.isPresent() ? Text.fourPlaces(figure.getAsDouble()) : UNDEFINED;
  }

  private static Html counts(Score score, boolean linked) {
    Map<String, Integer> counts = ImmutableMap.of(
        "passed", score.passed(),
        "scored lower", score.scored() - score.passed(),
        "agent failed", score.agentFailed(),
        "unscored", score.unscored(),
        "not run", score.notRun());
    List<Html> stripes = new ArrayList<>();
    List<Html> keys = new ArrayList<>();
    counts.forEach((name, count) -> {
      String outcome = name.replace(' ', '_');
      String swatch = "i." + outcome;
      if (count > 0) {
        stripes.add(Html.tagWith(swatch, Map.of("style", "flex:" + count)));
      }
      Html key = tag("span", tag(swatch), count + " " + name);
      keys.add(linked && count > 0 ? key.linkedTo(TrialLinks.ofOutcome(outcome)) : key);
    });
    Html all = tag("b", Text.count(score.trials(), "trial"));
    return Html.join(
        tag("div.stripes", stripes),
        tag("p.keys", linked ? all.linkedTo(TrialLinks.ALL) : all, keys));
  }
}
