package dev.berth.eval.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.eval.FakeRuns;
import dev.berth.eval.run.Comparison;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunSpec;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LongFactsTest {
  private static final String PROMPT = "Be <b>brief</b>.\n\n```\n\u001b[2J";

  private static Run run(String agent, String prompt) {
    return FakeRuns.of(
        FakeRuns.graded(2, n -> Map.of()),
        RunSpec.of("fake", agent).withSetup("system prompt", prompt),
        "10");
  }

  @Test
  void eachKindOfReportKeepsTheLinesAsText() {
    Run run = run("a", PROMPT);

    assertThat(run.summary().toFullText())
        .endsWith("  system prompt  Be <b>brief</b>.\n\n" + " ".repeat(17) + "```\n"
            + " ".repeat(17) + "\\u001b[2J");
    assertThat(RunPage.of(run)).contains(">Be &lt;b&gt;brief&lt;/b&gt;.\n\n```\n\\u001b[2J</pre>");
    assertThat(Markdown.of(run.summary()))
        .contains("| system prompt | see below |")
        .contains("### system prompt\n\n````text\nBe <b>brief</b>.\n\n```\n\\u001b[2J\n````\n");
  }

  @Test
  void aHugePromptLeavesTheSummaryOnOneScreen() {
    Run run = run("a", "Be brief.\n".repeat(500) + "word ".repeat(500));

    assertThat(run.summary().toString())
        .contains("\nsystem prompt: \"Be brief. Be brief.", "(501 lines, 7500 characters)")
        .satisfies(text -> assertThat(text.lines()).hasSizeLessThanOrEqualTo(40));
    assertThat(run.summary().toFullText()).endsWith(" more lines; --json has them all]");
  }

  @Test
  void aComparisonShowsWhereTwoLongPromptsDiffer() {
    String shared = "Be brief.\n".repeat(30) + "x".repeat(200);

    assertThat(
            Comparison.of(run("a", shared + " yes"), run("b", shared + " no")).caveats())
        .contains("The system prompt differs: line 31 is \"..." + "x".repeat(29)
            + " yes\" in a and \"..." + "x".repeat(29) + " no\" in b.");
  }
}
