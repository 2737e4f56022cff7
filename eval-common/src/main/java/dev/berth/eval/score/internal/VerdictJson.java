package dev.berth.eval.score.internal;

import com.google.common.collect.ImmutableMap;
import dev.berth.eval.score.Finding;
import dev.berth.eval.score.Reward;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rewards and findings as JSON. */
public final class VerdictJson {
  private VerdictJson() {}

  public static List<Map<String, Object>> findings(List<Finding> findings) {
    return findings.stream()
        .<Map<String, Object>>map(finding -> ImmutableMap.of(
            "code",
            finding.code(),
            "place",
            finding.place(),
            "message",
            finding.message(),
            "points_lost",
            finding.pointsLost()))
        .toList();
  }

  /** Returns the {@code verdict.json} of a Harbor trial, which begins with its task's identity. */
  public static Map<String, @Nullable Object> inHarbor(
      Map<String, Object> identity, Reward reward) {
    Map<String, @Nullable Object> verdict = new LinkedHashMap<>(identity);
    verdict.put("reward", reward.value());
    verdict.put("parts", reward.parts());
    verdict.put("findings", findings(reward.findings()));
    // At the top, where readers of UserBench's verdicts look for the labels.
    reward.details().forEach(verdict::putIfAbsent);
    return verdict;
  }
}
