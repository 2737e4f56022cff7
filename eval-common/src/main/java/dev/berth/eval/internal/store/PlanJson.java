package dev.berth.eval.internal.store;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code run.json}. Each version of it has only added to the one before.
 *
 * <p>{@code extent_facts} and {@code guidance_facts} name the facts of {@code about} in which
 * compared runs may differ. An imported run has its caveats in {@code about.imported}, and each of
 * its tasks has Harbor's digests in {@code other_digests}.
 */
public record PlanJson(
    int formatVersion,
    String berthVersion,
    SpecJson spec,
    Map<String, String> about,
    List<String> extentFacts,
    List<String> guidanceFacts,
    String groupTag,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Boolean secret,
    List<Entry> tasks) {

  /** A digest is left out if it is the whole one. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Entry(
      String id,
      String digest,
      @Nullable String unguidedDigest,
      @Nullable String inputDigest,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> otherDigests,
      Map<String, String> tags,
      @Nullable Double baseline) {
    static Entry of(Plan.Entry task) {
      return new Entry(
          task.id(),
          task.digest(),
          task.unguidedDigest().equals(task.digest()) ? null : task.unguidedDigest(),
          task.inputDigest().equals(task.digest()) ? null : task.inputDigest(),
          task.otherDigests(),
          task.tags(),
          task.baseline());
    }

    Plan.Entry read() {
      return new Plan.Entry(
          id,
          digest,
          requireNonNullElse(unguidedDigest, digest),
          requireNonNullElse(inputDigest, digest),
          tags,
          baseline,
          otherDigests);
    }
  }

  /** The part of a trial's line that plans its task, if {@code run.json} does not. */
  record Added(@Nullable Entry addedTask) {}

  private record Version(int formatVersion) {}

  public static String write(Plan plan) {
    return Json.indent(new PlanJson(
            plan.formatVersion(),
            plan.berthVersion(),
            SpecJson.of(plan.spec(), null),
            plan.about(),
            List.copyOf(plan.extentFacts()),
            List.copyOf(plan.guidanceFacts()),
            plan.groupTag(),
            plan.secret(),
            plan.tasks().values().stream().map(Entry::of).toList()))
        + "\n";
  }

  /** Reads a file of any size, since no run may grow too large to open. */
  public static Plan read(Path file) {
    String text;
    try {
      text = TextFile.read(file, Files.readAllBytes(file));
    } catch (IOException e) {
      throw Disk.unreadable(file, e);
    }
    // First and alone, since a later format may have another shape.
    int version = Json.read(file.toString(), text, Version.class).formatVersion;
    if (version < 1 || version > Plan.FORMAT_VERSION) {
      throw new InputException(file + ": the run has format version " + version
          + ", and this Berth reads versions 1 to " + Plan.FORMAT_VERSION + "; use a newer Berth");
    }
    return InputException.at(file, Json.read(file.toString(), text, PlanJson.class)::toPlan);
  }

  private Plan toPlan() {
    Spec settings = spec.read();
    checkArgument(!tasks.isEmpty() || settings.isOpenEnded(), "the run plans no tasks");
    return new Plan(
        formatVersion,
        settings,
        ImmutableMap.copyOf(about),
        Set.copyOf(extentFacts),
        Set.copyOf(guidanceFacts),
        groupTag,
        secret,
        berthVersion,
        Plan.byId(Lists.transform(tasks, Entry::read)));
  }
}
