package dev.berth.eval.plugin;

import java.util.ServiceLoader;
import java.util.Set;

/** Something that is found by name through {@link ServiceLoader}. */
public interface Plugin {
  /** Returns the name that users type. */
  String name();

  /** Returns the options that it reads. A run refuses any that nothing reads, to catch typos. */
  default Set<String> optionNames() {
    return Set.of();
  }
}
