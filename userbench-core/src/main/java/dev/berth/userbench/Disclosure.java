package dev.berth.userbench;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.berth.eval.io.Text;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.Traits;
import dev.berth.userbench.internal.offline.OfflineJudge;
import dev.berth.userbench.internal.pack.Cohort;
import dev.berth.userbench.internal.pack.Point;
import dev.berth.userbench.internal.published.PublishedProtocol;
import dev.berth.userbench.internal.task.Guidance;
import dev.berth.userbench.internal.task.PointTask;
import dev.berth.userbench.internal.task.Presentation;
import dev.berth.userbench.internal.task.StoredLabels;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What a set of tasks tells of itself: the facts that a run stores, its traits and its warnings.
 */
final class Disclosure {
  private static final String CONDITION = "condition";

  private final Cohort cohort;
  private final boolean invented;
  private final Setup setup;
  private final Assembly assembly;
  private final Supplier<Optional<StoredLabels>> storedLabels;

  Disclosure(Cohort cohort, boolean invented, Setup setup, Assembly assembly) {
    this.cohort = cohort;
    this.invented = invented;
    this.setup = setup;
    this.assembly = assembly;
    storedLabels = Suppliers.memoize(() -> assembly.mixesScorings()
        ? Optional.empty()
        : Optional.of(new StoredLabels(cohort.points(), assembly.scoring())));
  }

  Map<String, String> about() {
    Map<String, String> about = new LinkedHashMap<>();
    about.put(
        TaskSet.TRUST, trust() + storedLabels.get().map(StoredLabels::caveat).orElse(""));
    if (setup.selection != null) {
      about.put(TaskSet.SELECTION, setup.selection);
    }
    about.putAll(assembly
        .published()
        .map(PublishedProtocol::about)
        .orElseGet(() -> ImmutableMap.of(
            "judge", assembly.judge().id(), "judge_method", assembly.judge().method())));
    setup
        .presentation()
        .fact(cohort.points())
        .ifPresent(fact -> about.put(Presentation.FACT, fact));
    about.put("scoring", assembly.mixesScorings() ? "mixed" : assembly.scoring().description());
    storedLabels.get().map(StoredLabels::about).ifPresent(about::putAll);
    about.put(
        CONDITION,
        assembly.tasks().stream()
            .map(PointTask::condition)
            .distinct()
            .sorted()
            .collect(joining(" and ")));
    about.putAll(setup.guidance.about());
    about.put("clusters", Text.count(cohort.developers().size(), "developer"));
    return Collections.unmodifiableMap(about);
  }

  Traits traits() {
    return Traits.builder()
        .secret(!invented && !cohort.isPublished())
        .groupTag(PointTask.DEVELOPER)
        // For a long history and a train pack.
        .trialBytes(4_000_000)
        .exposure(setup.presentation().exposure())
        .extentFacts(Set.of("clusters", StoredLabels.COUNTS))
        .guidanceFacts(Set.of(CONDITION, Guidance.PROFILE, Guidance.SKILLS, Presentation.FACT))
        .assumedFacts(assumedFacts())
        .idsLeftOut(setup.leftOut.stream().map(Point::name).collect(toImmutableSet()))
        .smoke(invented || (setup.published == null && assembly.judge() instanceof OfflineJudge))
        .build();
  }

  private Set<String> assumedFacts() {
    return Maps.filterValues(
            ImmutableMap.of(
                CONDITION,
                !setup.statesCondition,
                Guidance.PROFILE,
                !setup.statesProfile,
                Presentation.FACT,
                setup.published != null && setup.inline == null),
            isAssumed -> isAssumed)
        .keySet();
  }

  private String trust() {
    if (setup.published != null) {
      return "Scored by the packages' own verifier. It compares with a published score that has the same"
          + " tasks, verifier and judge, if the agent also had the packages' own instruction.";
    }
    String cohortNote = invented
        ? " The built-in developers are invented, and their messages are model-written."
        : "";
    if (assembly.judge() instanceof OfflineJudge) {
      return "Smoke result from the offline judge, a small classifier: do not publish it or compare it"
          + " with a model judge's." + cohortNote;
    }
    return invented
        ? "Smoke result." + cohortNote
        : "Compare it only with scores from the same judge; Berth's judge prompt is not upstream's.";
  }

  List<String> warnings() {
    return Stream.concat(
            cohort.warningsAfterReading().stream(),
            storedLabels.get().stream().flatMap(labels -> labels.warnings().stream()))
        .toList();
  }

  String headline() {
    return "UserBench: " + Text.count(assembly.tasks().size(), "task") + " from "
        + Text.count(cohort.developers().size(), invented ? "invented developer" : "developer")
        + ", judged by "
        + (setup.published == null
            ? Text.printable(assembly.judge().id())
            : "the packages' own verifier")
        + cohort.warnings().stream().map(warning -> "\nWarning: " + warning).collect(joining());
  }
}
