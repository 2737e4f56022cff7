package dev.berth.userbench.internal.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import com.google.common.io.Resources;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Text;
import dev.berth.eval.pack.TaskFolders;
import dev.berth.userbench.internal.transcript.Transcript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * The points of a dataset, sorted by name.
 *
 * @param profiles each developer's train messages, if the dataset comes with them
 */
public record Cohort(List<Point> points, Map<String, String> profiles, List<String> warnings) {
  private static final String FILE_NAME = "cohort.json";

  public Cohort {
    points =
        ImmutableList.sortedCopyOf(Comparator.comparing(Point::name, Text.BY_CODE_POINT), points);
  }

  /** Reads a folder of packages, one package, a cohort file, or a folder that holds one. */
  public static Cohort read(Path path) {
    if (!Files.isDirectory(path)) {
      return CohortFile.read(path);
    }
    TaskFolders folders = TaskFolders.toLoad(path);
    if (!folders.tasks().isEmpty()) {
      return PackageReader.read(folders);
    }
    Path file = path.resolve(FILE_NAME);
    if (Files.exists(file)) {
      return CohortFile.read(file);
    }
    throw new InputException(path + ": holds no tasks; expected folders with a task.toml, or a"
        + " cohort.json. To make tasks from session logs, use berth userbench build");
  }

  /** Returns whether {@link #read} would read a cohort file, and not packages. */
  public static boolean isFile(Path path) {
    return !Files.isDirectory(path)
        || (Files.exists(path.resolve(FILE_NAME))
            && TaskFolders.in(path).tasks().isEmpty());
  }

  public List<String> developers() {
    return points.stream().map(Point::developer).distinct().toList();
  }

  /** Returns whether every point is known to be one of upstream's published tasks. */
  public boolean isPublished() {
    return points.stream().allMatch(Point::published);
  }

  /** Returns the warnings, with any for histories whose turns are not as many as their ids say. */
  public List<String> warningsAfterReading() {
    List<String> odd =
        points.stream().filter(Cohort::hasOtherTurnCount).map(Point::name).toList();
    List<String> all = new ArrayList<>(warnings);
    if (!odd.isEmpty()) {
      all.add("in " + Text.count(odd.size(), "task")
          + ", the history's turns do not add up to the index in"
          + " point_id, as when a message quotes a label (" + Text.firstOf(odd, 3) + ")");
    }
    return List.copyOf(all);
  }

  private static boolean hasOtherTurnCount(Point point) {
    OptionalInt index = point.turnIndex();
    return index.isPresent()
        && index.getAsInt()
            != Transcript.parse(new String(point.content().history(), UTF_8)).size();
  }

  /** Returns the invented cohort that comes with Berth. */
  public static Cohort builtIn() {
    return CohortFile.read(
        "the built-in cohort",
        Resources.asByteSource(Resources.getResource(Cohort.class, "invented-cohort.json")));
  }
}
