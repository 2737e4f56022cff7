package dev.berth.eval.internal.summary;

import com.google.common.base.Splitter;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.internal.LenientText;
import dev.berth.eval.internal.LongText;
import dev.berth.eval.io.Text;
import dev.berth.eval.table.Table;
import dev.berth.eval.task.TaskSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** A summary for a person. What qualifies the mean comes right after it, before any table. */
public final class SummaryText {
  private static final int SCREEN_LINES = 40;
  private static final int SCREEN_WIDTH = 120;
  private static final int SHORT_FACT = 48;

  private SummaryText() {}

  public static String full(RunSummary summary) {
    List<String> blocks = new ArrayList<>(List.of(headline(summary)));
    SummaryTables.all(summary).forEach(table -> blocks.add(table.toString()));
    return String.join("\n\n", blocks);
  }

  /** Gives the headline whole, then each table that still fits, and names the others. */
  public static String oneScreen(RunSummary summary) {
    List<String> top = new ArrayList<>(List.of(headline(summary)));
    shortFacts(summary).ifPresent(top::add);
    summary
        .prompts()
        .forEach((name, text) -> top.add(Text.printable(name) + ": " + LongText.opening(text)));
    List<String> blocks = new ArrayList<>(List.of(String.join("\n", top)));
    List<String> leftOut = new ArrayList<>();
    // The last three are kept for naming what is left out.
    int room = SCREEN_LINES - 3 - height(blocks.get(0));
    for (Table table : SummaryTables.all(summary)) {
      String block = table.toString();
      if (height(block) < room) {
        blocks.add(block);
        room -= height(block) + 1;
      } else {
        leftOut.add(Splitter.onPattern("[:;,]").splitToList(table.title()).get(0));
      }
    }
    if (!leftOut.isEmpty()) {
      blocks.add("In the full report: " + Text.firstOf(leftOut, 8) + ".");
    }
    return String.join("\n\n", blocks);
  }

  private static int height(String block) {
    return block
        .lines()
        .mapToInt(line -> 1 + line.length() / (SCREEN_WIDTH + 1))
        .sum();
  }

  private static String headline(RunSummary summary) {
    List<String> lines = new ArrayList<>();
    lines.add(Text.printable(summary.title()) + ": " + summary.overall());
    lines.addAll(Caveats.of(summary));
    if (summary.overall().mean().isPresent()) {
      summary.lenient().get().forEach((name, mean) -> lines.add(LenientText.sentence(name, mean)));
    }
    lines.add(besideTheMean(summary));

    if (summary.run().spec().attempts() > 1 && summary.overall().mean().isPresent()) {
      lines.add(attempts(summary));
    }
    summary
        .run()
        .usage()
        .ifPresent(usage -> lines.add("The agent's model: " + usage + cost(summary) + "."));
    summary
        .run()
        .judgeCost()
        .ifPresent(cost -> lines.add("The judge cost " + Text.fourPlaces(cost) + "."));
    return String.join("\n", lines);
  }

  /** Names the split and the judge even where the table of the setup does not fit. */
  private static Optional<String> shortFacts(RunSummary summary) {
    List<String> facts = summary.run().about().entrySet().stream()
        .filter(fact -> fact.getValue().length() <= SHORT_FACT
            && !Set.of(TaskSet.TRUST, TaskSet.SELECTION).contains(fact.getKey()))
        .map(fact -> Text.printable(fact.getKey() + ": " + fact.getValue()))
        .toList();
    return facts.isEmpty() ? Optional.empty() : Optional.of(String.join(" | ", facts));
  }

  private static String besideTheMean(RunSummary summary) {
    return "Trivial baseline " + shown(summary.overall().baseline()) + "."
        + summary
            .ledger()
            .macro()
            .map(macro -> " Each " + Text.printable(summary.run().plan().groupTag())
                + " weighed the same: " + macro + ".")
            .orElse("");
  }

  private static String attempts(RunSummary summary) {
    Map<Integer, Double> any = Attempts.passAtK(summary.ledger());
    int k = any.size();
    return "Over " + summary.attempts() + " attempts: pass@" + k + " "
        + Text.cell(any.get(k))
        + ", pass^" + k + " " + Text.cell(Attempts.passPowerK(summary.ledger()).get(k))
        + ", standard deviation of their means " + shown(summary.attemptSd()) + ".";
  }

  private static String shown(OptionalDouble figure) {
    return figure.isPresent() ? Text.fourPlaces(figure.getAsDouble()) : "undefined";
  }

  private static String cost(RunSummary summary) {
    Usage paid = summary.run().paidUsage();
    String ofWhich = summary.run().usage().orElseThrow().equals(paid)
        ? ""
        : "; paid for, with retries and without replays: " + paid;
    OptionalDouble cost = summary.run().cost();
    return ofWhich
        + (cost.isEmpty()
            ? ""
            : (summary.run().isCostPartial() ? "; cost at least " : "; cost ")
                + Text.fourPlaces(cost.getAsDouble()));
  }
}
