package dev.berth.userbench;

import dev.berth.eval.model.TextModel;
import dev.berth.eval.plugin.Options;
import dev.berth.userbench.internal.judge.ModelJudge;
import dev.berth.userbench.internal.judge.Scoring;
import dev.berth.userbench.internal.pack.Point;
import dev.berth.userbench.internal.task.Guidance;
import dev.berth.userbench.internal.task.Judges;
import dev.berth.userbench.internal.task.Judging;
import java.nio.file.Path;
import java.util.List;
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

  Guidance guidance = Guidance.NONE;
  boolean showsTrainPacks = true;
  boolean statesCondition;
  boolean statesProfile;
  List<Point> leftOut = List.of();

  Setup(String judgeName) {
    this.judgeName = judgeName;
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
    change.accept(copy);
    return copy;
  }

  Judging judging() {
    TextModel model = judgeModel;
    return model == null
        ? new Judging(
            Judges.named(judgeName, judgeOptions, cache, replyCache),
            Judges.commandOf(judgeName).orElse(null))
        : new Judging(new ModelJudge(judgeName, () -> model, cache, replyCache), null);
  }
}
