package dev.berth.userbench;

import static java.util.Objects.requireNonNull;

import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Fields;
import dev.berth.eval.model.TextModel;
import dev.berth.eval.plugin.Options;
import dev.berth.userbench.internal.judge.JudgeNames;
import dev.berth.userbench.internal.judge.ModelJudge;
import dev.berth.userbench.internal.judge.Scoring;
import dev.berth.userbench.internal.offline.OfflineJudge;
import dev.berth.userbench.internal.pack.Cohort;
import dev.berth.userbench.internal.pack.ExportSettings;
import dev.berth.userbench.internal.pack.Point;
import dev.berth.userbench.internal.published.PublishedProtocol;
import dev.berth.userbench.internal.task.Guidance;
import dev.berth.userbench.internal.task.Judges;
import dev.berth.userbench.internal.task.Judging;
import dev.berth.userbench.internal.task.Presentation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The choices of a run. Each is set only on a fresh copy, which is then never changed. */
final class Setup {
  String judgeName;
  Options judgeOptions = Options.none();

  @Nullable
  Path replyCache;

  @Nullable
  TextModel judgeModel;

  @Nullable
  Path cache;

  @Nullable
  Scoring scoring;

  @Nullable
  String selection;

  /** The environment that the packages' verifier draws on; null under Berth's own protocol. */
  @Nullable
  Map<String, String> published;

  Presentation.@Nullable Inline inline;

  boolean namesJudge;
  Guidance guidance = Guidance.NONE;
  boolean showsTrainPacks = true;
  boolean statesCondition;
  boolean statesProfile;
  List<Point> leftOut = List.of();

  Setup(String judgeName) {
    this.judgeName = judgeName;
  }

  /** An export may be someone else's, whose choice must not start a command or direct any text. */
  static String defaultJudge(Cohort cohort, List<ExportSettings> exported) {
    if (!exported.isEmpty()
        && exported.stream().allMatch(one -> one.isJudgedBy(OfflineJudge.NAME))) {
      return OfflineJudge.NAME;
    }
    return cohort.isPublished()
            && exported.stream().allMatch(one -> one.isJudgedBy(JudgeNames.OF_PUBLISHED_TASKS))
        ? JudgeNames.OF_PUBLISHED_TASKS
        : JudgeNames.NONE;
  }

  Setup with(Consumer<Setup> change) {
    Setup copy = new Setup(judgeName);
    copy.judgeModel = judgeModel;
    copy.cache = cache;
    copy.judgeOptions = judgeOptions;
    copy.replyCache = replyCache;
    copy.scoring = scoring;
    copy.selection = selection;
    copy.guidance = guidance;
    copy.showsTrainPacks = showsTrainPacks;
    copy.statesCondition = statesCondition;
    copy.statesProfile = statesProfile;
    copy.leftOut = leftOut;
    copy.published = published;
    copy.inline = inline;
    copy.namesJudge = namesJudge;
    change.accept(copy);
    return copy;
  }

  Presentation presentation() {
    if (inline != null) {
      return inline;
    }
    return published == null ? new Presentation.InFiles() : new Presentation.AsPublished();
  }

  /** Reads the packages' verifier, and refuses the choices that it would not heed. */
  PublishedProtocol publishedProtocol(List<Point> points) {
    Map<String, String> variables = requireNonNull(published);
    Set<String> unheeded =
        judgeOptions.only(name -> !Judges.isOfAnyRequest(name)).values().keySet();
    if (judgeModel != null || !unheeded.isEmpty()) {
      throw new InputException(
          "under the published protocol the packages' verifier asks its own judge, and takes no "
              + (judgeModel != null
                  ? "TextModel"
                  : "--judge-" + unheeded.iterator().next()));
    }
    for (Point point : points) {
      if (!showsTrainPacks && inline == null && !point.condition().equals(Point.NO_PROFILE)) {
        throw new InputException(
            "the packages' own instruction names their train pack, so the published"
                + " protocol cannot hide it; give the tasks that have none, userbench/UserBench@v2");
      } else if (scoring != null && scoring != point.content().scoring()) {
        throw new InputException(
            "--scoring " + Fields.nameOf(scoring) + ": the packages' verifier scores by "
                + Fields.nameOf(scoring.other()) + ", which the published protocol cannot change");
      }
    }
    return new PublishedProtocol(
        points, namesJudge ? Optional.of(judgeName) : Judges.in(variables), variables);
  }

  /** Under the published protocol the offline judge only picks the baseline's message. */
  Judging judging() {
    if (published != null) {
      return new Judging(new OfflineJudge(), null);
    }
    TextModel model = judgeModel;
    return model == null
        ? new Judging(
            Judges.named(judgeName, judgeOptions, cache, replyCache),
            Judges.commandOf(judgeName).orElse(null))
        : new Judging(new ModelJudge(judgeName, () -> model, cache, replyCache), null);
  }
}
