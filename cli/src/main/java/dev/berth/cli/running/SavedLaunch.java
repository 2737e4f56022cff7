package dev.berth.cli.running;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElseGet;

import dev.berth.cli.results.RunFolders;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.JsonFile;
import dev.berth.eval.io.Links;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code berth resume} needs beyond the runs' own plans. It is kept in the folder that the
 * user named.
 *
 * @param setup the facts that the user stated, which an agent would otherwise state for itself
 */
record SavedLaunch(
    @Nullable Integer concurrency,
    @Nullable Double maxCost,
    Map<String, String> setup,
    List<String> runs,
    @Nullable String rows,
    @Nullable String columns) {
  private static final String FILE = ".resume.json";

  static SavedLaunch in(Path folder) {
    return Files.exists(folder.resolve(FILE))
        ? JsonFile.read(folder.resolve(FILE), SavedLaunch.class)
        : new SavedLaunch(null, null, Map.of(), List.of(), null, null);
  }

  /** Returns what holds for merged runs. Their caps add up, and a part with none adds its cost. */
  static SavedLaunch ofMerged(List<Path> parts) {
    List<SavedLaunch> all = parts.stream().map(SavedLaunch::in).toList();
    SavedLaunch first = all.get(0);
    Double cap = all.stream().allMatch(part -> part.maxCost == null)
        ? null
        : (Double) parts.stream().mapToDouble(SavedLaunch::capOrCost).sum();
    return new SavedLaunch(
        first.concurrency, cap, first.setup, first.runs, first.rows, first.columns);
  }

  private static double capOrCost(Path folder) {
    return requireNonNullElseGet(
        in(folder).maxCost,
        () -> RunFolders.openAll(List.of(folder)).stream()
            .mapToDouble(run -> run.summary().totalCost())
            .sum());
  }

  void writeInto(Path folder) {
    try {
      Links.refuseToWriteThrough(folder.resolve(FILE));
      Disk.replace(folder.resolve(FILE), (Json.write(this) + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw Disk.unwritable(folder.resolve(FILE), e);
    }
  }
}
