package dev.berth.eval.internal.store;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.auto.value.AutoValue;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.plugin.Option;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.task.PromptTemplate;
import dev.berth.eval.task.Selection;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All the settings of a run. The public {@code RunSpec} explains them. */
@AutoValue
public abstract class Spec {
  // Names of facts in the setup.
  public static final String MODEL = "model";
  public static final String PROVIDER = "provider";
  public static final String FRAMEWORK = "framework";
  public static final String SUBSTRATE = "substrate";
  public static final String PROMPT = "prompt";
  public static final String PROMPT_TEMPLATE = "prompt template";
  public static final String TOOL_EXPOSURE = "tool_exposure";

  /** The framework of the oracle and the baseline. */
  public static final String BUILT_IN = "built into Berth";

  private static final int MAX_ATTEMPTS = 1000;

  public abstract String benchmark();

  public abstract String agent();

  public abstract Options options();

  public abstract Selection selection();

  public abstract int attempts();

  public abstract Optional<Limits> limits();

  public abstract ImmutableSortedMap<String, String> setup();

  public abstract Optional<PromptTemplate> promptTemplate();

  public abstract Builder toBuilder();

  public static Spec of(String benchmark, String agent) {
    checkArgument(!agent.isBlank(), "the agent's id must not be blank");
    return new AutoValue_Spec.Builder()
        .benchmark(benchmark)
        .agent(agent)
        .options(Options.none())
        .selection(Selection.all())
        .attempts(1)
        .setup(Map.of())
        .build();
  }

  public Spec withAttempts(int attempts) {
    checkArgument(
        0 < attempts && attempts <= MAX_ATTEMPTS,
        "attempts must be from 1 to %s, got %s",
        MAX_ATTEMPTS,
        attempts);
    return toBuilder().attempts(attempts).build();
  }

  public Spec withOptions(Options options) {
    return toBuilder().options(options).build();
  }

  public Spec withOption(Option<?> option, String value) {
    return withOptions(options().with(option, value));
  }

  public Spec withSetup(String name, String value) {
    return toBuilder().setup(Map.of(name, value)).build().withSetupDefaults(setup());
  }

  public Spec withSetupDefaults(Map<String, String> defaults) {
    Map<String, String> more = new HashMap<>(defaults);
    more.putAll(setup());
    return toBuilder().setup(more).build();
  }

  public Spec withoutSetup(Predicate<Map.Entry<String, String>> fact) {
    return toBuilder().setup(Maps.filterEntries(setup(), fact.negate()::test)).build();
  }

  public Spec withoutSecrets() {
    return withOptions(Options.none().withAll(options().values()));
  }

  public Optional<String> model() {
    String provider = setup().containsKey(PROVIDER) ? setup().get(PROVIDER) + "/" : "";
    return Optional.ofNullable(setup().get(MODEL)).map(model -> provider + model);
  }

  public Optional<Rates> price() {
    return options().get(RunOptions.PRICE);
  }

  public Optional<Rates> judgePrice() {
    return options().get(RunOptions.JUDGE_PRICE);
  }

  public boolean blamesCrashes() {
    return options().get(RunOptions.CRASHES).equals(Optional.of("fail"));
  }

  /**
   * Returns whether a client chose the attempts. Then {@link #attempts} is the most at any task.
   */
  public boolean isOpenEnded() {
    return options().get(RunOptions.OPEN_ENDED).orElse(false);
  }

  /**
   * Returns whether each task has only the attempts that were made at it. Tasks for evaluation are
   * all due the same number, since a client that tried again only after a failure would otherwise
   * raise its mean.
   */
  public boolean hasUnevenAttempts() {
    return isOpenEnded() && options().get(RunOptions.TRAIN).orElse(false);
  }

  public Duration verifierTimeout() {
    return options().get(RunOptions.VERIFIER_TIMEOUT).orElse(Duration.ofMinutes(30));
  }

  /** Finds a bad value of the run's own options now, and not halfway through it. */
  public void requireValid() {
    RunOptions.ALL.forEach(options()::get);
  }

  /** Sets the parts of the same names. */
  @AutoValue.Builder
  public interface Builder {
    Builder benchmark(String name);

    Builder agent(String id);

    Builder options(Options options);

    Builder selection(Selection selection);

    Builder attempts(int attempts);

    Builder limits(@Nullable Limits limits);

    Builder setup(Map<String, String> facts);

    Builder promptTemplate(@Nullable PromptTemplate template);

    Spec build();
  }
}
