package dev.berth.userbench.internal.pack;

import com.google.common.collect.ImmutableMap;
import dev.berth.eval.internal.Fields;
import dev.berth.eval.internal.Json;
import dev.berth.eval.internal.JsonFile;
import dev.berth.eval.internal.Text;
import dev.berth.userbench.internal.judge.Scoring;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How the task in one of Berth's own Harbor packages is judged.
 *
 * @param judgeOptions no key is among them
 * @param invented whether it is from the built-in cohort, whose scores are smoke results
 */
public record ExportSettings(
    String judge, Map<String, String> judgeOptions, Scoring scoring, boolean invented) {
  public static final String FILE_NAME = "judging.json";

  /** Reads the file in a package's {@code tests} folder. */
  public static ExportSettings read(Path tests) {
    Path file = tests.resolve(FILE_NAME);
    Fields json = JsonFile.object(file);
    return new ExportSettings(
        json.text("judge"),
        json.textsByName("judge_options"),
        json.constant("scoring", Scoring.class),
        json.flag("invented"));
  }

  /**
   * Returns the judge that these packages share, if it is only a name. Loading someone's tasks must
   * not run their command, or send a key to their server.
   */
  public static Optional<String> plainJudgeOf(List<ExportSettings> packages) {
    String first = packages.get(0).judge;
    return Optional.of(first)
        .filter(name -> !Text.lower(Text.strip(name)).startsWith("command")
            && packages.stream()
                .allMatch(one -> one.judge.equals(first) && one.judgeOptions.isEmpty()));
  }

  public String toJson() {
    return Json.indent(ImmutableMap.of(
            "judge", judge,
            "judge_options", judgeOptions,
            "scoring", Fields.nameOf(scoring),
            "invented", invented))
        + "\n";
  }
}
