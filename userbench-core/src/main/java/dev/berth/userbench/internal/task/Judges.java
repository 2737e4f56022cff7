package dev.berth.userbench.internal.task;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.internal.Text;
import dev.berth.eval.model.ModelProvider;
import dev.berth.eval.model.TextModel;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.plugin.internal.Settings;
import dev.berth.userbench.internal.judge.Judge;
import dev.berth.userbench.internal.judge.ModelJudge;
import dev.berth.userbench.internal.offline.OfflineJudge;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a judge by the name that users type. */
public final class Judges {
  /** The environment variable that names the judge, as it does upstream. */
  public static final String VARIABLE = "SIMBENCH_JUDGE";

  public static final String DEFAULT = "gemini/gemini-3.1-pro-preview";

  private static final Set<String> OF_ANY_REQUEST =
      Set.of(Options.MAX_RETRIES, Options.REQUEST_TIMEOUT);

  private static final String COMMAND = "command/";

  private Judges() {}

  /** Returns the judge that an environment names, if it does. */
  public static Optional<String> in(Map<String, String> environment) {
    return Optional.ofNullable(environment.get(VARIABLE))
        .map(Text::strip)
        .filter(name -> !name.isEmpty());
  }

  /** Returns the names of a run's options that are for the judge. */
  public static Set<String> optionNames() {
    return Stream.concat(
            OF_ANY_REQUEST.stream(),
            Settings.OF_A_MODEL.stream().map(name -> Settings.OF_JUDGE + name))
        .collect(toSet());
  }

  /** Returns those options, by the names that a provider knows. */
  public static Options optionsIn(Options run) {
    Options own = run.under(Settings.OF_JUDGE);
    for (String name : OF_ANY_REQUEST) {
      if (own.get(name).isEmpty() && run.get(name).isPresent()) {
        own = own.with(name, run.get(name).orElseThrow());
      }
    }
    return own;
  }

  /**
   * Returns {@code offline}, {@code provider/model}, a bare {@code gemini-} name or
   * {@code command:...}. A model is looked for on first use. Its settings are part of its id, so
   * that labels made under others are not taken for its own.
   */
  public static Judge named(
      String typed, Options options, Path goldCache, @Nullable Path replyCache) {
    if (Ascii.equalsIgnoreCase(typed, OfflineJudge.ID)) {
      return new OfflineJudge();
    }
    String name = typed.startsWith("gemini-")
        ? "gemini/" + typed
        : typed.replaceFirst("^command:\\s*", COMMAND);
    Map<String, String> settings = options.only(Settings::bearsOnResults).values();
    return new ModelJudge(
        settings.isEmpty() ? name : name + " " + settings,
        () -> model(name, options),
        apart(goldCache, name),
        replyCache == null ? null : apart(replyCache, name));
  }

  /** A command such as ./judge.sh is another judge in another folder. */
  private static Path apart(Path cache, String name) {
    boolean namesAFileHere = name.startsWith(COMMAND)
        && Splitter.on(' ')
            .omitEmptyStrings()
            .splitToStream(name.substring(COMMAND.length()))
            .limit(2)
            .map(File::new)
            .anyMatch(file -> !file.isAbsolute() && file.isFile());
    return namesAFileHere
        ? cache.resolve(
            "in-" + Text.sha256(Path.of("").toAbsolutePath().toString()).substring(0, 16))
        : cache;
  }

  private static TextModel model(String name, Options options) {
    try {
      return ModelProvider.model(name, options);
    } catch (InputException e) {
      throw new InputException(
          "the judge " + Text.quote(name) + " cannot be used: " + e.getMessage()
              + ". Name another with --judge or " + VARIABLE + "; --judge " + OfflineJudge.ID
              + " needs no key, and gives a smoke result",
          e);
    }
  }
}
