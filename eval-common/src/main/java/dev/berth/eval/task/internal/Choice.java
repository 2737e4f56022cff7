package dev.berth.eval.task.internal;

import com.google.common.collect.ImmutableSet;
import dev.berth.eval.task.TaskSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** What selections have done to a task set, for one whose {@code select} keeps its own type. */
public record Choice(ImmutableSet<String> leftOut, Optional<String> description) {
  public static final Choice ALL = new Choice(ImmutableSet.of(), Optional.empty());

  public static Choice of(TaskSet selected) {
    return new Choice(
        ImmutableSet.copyOf(selected.idsLeftOut()),
        Optional.ofNullable(selected.about().get(TaskSet.SELECTION)));
  }

  public boolean keeps(String taskId) {
    return !leftOut.contains(taskId);
  }

  /** Adds the selection to the facts about the whole set. */
  public Map<String, String> about(Map<String, String> whole) {
    Map<String, String> about = new LinkedHashMap<>(whole);
    description.ifPresent(text -> about.put(TaskSet.SELECTION, text));
    return Collections.unmodifiableMap(about);
  }
}
