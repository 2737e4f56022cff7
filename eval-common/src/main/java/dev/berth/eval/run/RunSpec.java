package dev.berth.eval.run;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.google.auto.value.AutoValue;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.internal.store.RunOptions;
import dev.berth.eval.internal.store.Spec;
import dev.berth.eval.internal.store.SpecJson;
import dev.berth.eval.io.Fields;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.JsonFile;
import dev.berth.eval.io.Text;
import dev.berth.eval.plugin.Option;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.task.PromptTemplate;
import dev.berth.eval.task.Selection;
import dev.berth.eval.task.TaskSet;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Says what a run is, in a form that can be stored or sent to another machine. It is immutable. */
@AutoValue
public abstract class RunSpec {
  RunSpec() {}

  abstract Spec stored();

  static RunSpec of(Spec stored) {
    return new AutoValue_RunSpec(stored);
  }

  /**
   * Describes one attempt at every task.
   *
   * @param agent the agent's id, which keeps a resumed run from mixing two agents
   */
  public static RunSpec of(String benchmark, String agent) {
    return of(Spec.of(benchmark, agent));
  }

  /** As {@link #of(String, String)}, for these tasks' benchmark. */
  public static RunSpec of(TaskSet tasks, String agent) {
    return of(tasks.benchmark(), agent);
  }

  /**
   * Reads a file that holds what {@link #toJson} wrote, and adds the secrets of these options.
   *
   * @throws InputException if it holds no spec, or if a secret that it names is missing, or a salt
   *     that it does not name is given
   */
  public static RunSpec read(Path file, Options secrets) {
    SpecJson json = JsonFile.read(file, SpecJson.class);
    Set<String> named = requireNonNullElse(json.needsSecrets(), Set.of());
    Sets.difference(named, secrets.secretNames()).stream().findFirst().ifPresent(name -> {
      throw new InputException(
          file + ": it needs the secret " + Text.quote(name) + ", which was not given");
    });
    if (secrets.get(Options.SALT).isPresent() && !named.contains(Options.SALT.name())) {
      throw new InputException(
          file + ": it was made without a salt, and one was given, which could change its tasks");
    }
    Spec spec = InputException.at(file, json::read);
    return of(spec.withOptions(spec.options().withSecretsOf(secrets)));
  }

  /** Sets the options of the benchmark and the agent. Each reads those that it names. */
  public RunSpec withOptions(Options options) {
    return of(stored().withOptions(options));
  }

  public RunSpec withSelection(Selection selection) {
    return of(stored().toBuilder().selection(selection).build());
  }

  /** Sets the attempts at each task, from 1 to 1,000. */
  public RunSpec withAttempts(int attempts) {
    return of(stored().withAttempts(attempts));
  }

  /** Sets what a crash of the agent comes to. Call it after {@link #withOptions}. */
  public RunSpec withCrashes(Crashes crashes) {
    return of(stored().withOption(RunOptions.CRASHES, Fields.nameOf(crashes)));
  }

  public RunSpec withLimits(Limits limits) {
    return of(stored().toBuilder().limits(limits).build());
  }

  /** Sets the template of the agent's instruction. The spec holds its text, and not its path. */
  public RunSpec withPromptTemplate(PromptTemplate template) {
    return of(stored().toBuilder().promptTemplate(template).build());
  }

  /** Names the agent's model, as {@code provider/model} or a bare name. */
  public RunSpec withModel(String model) {
    int slash = model.indexOf('/');
    return slash > 0
        ? withSetup(Spec.PROVIDER, model.substring(0, slash))
            .withSetup(Spec.MODEL, model.substring(slash + 1))
        : of(stored().withoutSetup(fact -> fact.getKey().equals(Spec.PROVIDER)))
            .withSetup(Spec.MODEL, model);
  }

  /**
   * States a fact for the report. Every report shows {@code model}, {@code provider},
   * {@code framework}, {@code substrate}, {@code prompt}, {@code tool_exposure} and {@code limits};
   * other names are added after them.
   */
  public RunSpec withSetup(String name, String value) {
    checkArgument(
        !name.isBlank() && !value.isBlank(),
        "a stated fact needs a name and a value, got %s=%s",
        name,
        value);
    return of(stored().withSetup(name, value));
  }

  public String benchmark() {
    return stored().benchmark();
  }

  public String agent() {
    return stored().agent();
  }

  public Options options() {
    return stored().options();
  }

  public Selection selection() {
    return stored().selection();
  }

  public int attempts() {
    return stored().attempts();
  }

  /**
   * Returns whether this is the spec of an {@link OpenRun} of a train split. Each task then has as
   * many attempts as were made at it, and {@link #attempts} is the most at any.
   */
  public boolean hasUnevenAttempts() {
    return stored().hasUnevenAttempts();
  }

  /** Returns the limits; empty for work that Berth only scored. */
  public Optional<Limits> limits() {
    return stored().limits();
  }

  /** Returns the template; empty if the agent gets the benchmark's own prompt. */
  public Optional<PromptTemplate> promptTemplate() {
    return stored().promptTemplate();
  }

  /** Returns the model, as {@code provider/model} if a provider is stated. */
  public Optional<String> model() {
    return stored().model();
  }

  /**
   * Returns the price of the model's tokens, from the option {@code price}.
   *
   * @throws InputException if it is no price
   */
  public Optional<Price> price() {
    return stored().price().map(Price::of);
  }

  /** As {@link #price}, from the option {@code judge-price}. */
  public Optional<Price> judgePrice() {
    return stored().judgePrice().map(Price::of);
  }

  /**
   * Returns what a crash comes to, from the option {@code crashes}.
   *
   * @throws InputException if it names no rule
   */
  public Crashes crashes() {
    return stored().blamesCrashes() ? Crashes.FAIL : Crashes.UNSCORED;
  }

  /**
   * Returns how long a verifier may take, from the option {@code verifier-timeout}. The default is
   * 30 minutes, which lets a judge wait out a rate limit.
   *
   * @throws InputException if it is not from a millisecond to a day
   */
  public Duration verifierTimeout() {
    return stored().verifierTimeout();
  }

  /** Returns the stated facts, sorted by name. */
  public Map<String, String> setup() {
    return stored().setup();
  }

  /**
   * Returns the spec as JSON for {@link #read}. It has the names of the secrets, but not their
   * values.
   */
  public String toJson() {
    return Json.write(SpecJson.of(stored(), options().secretNames()));
  }

  @Override
  public final String toString() {
    return Json.write(SpecJson.of(stored(), null));
  }

  /**
   * Returns the options that a run reads itself: the prices, the rule on crashes and the verifier's
   * time.
   */
  public static List<Option<?>> ownOptions() {
    return RunOptions.ALL;
  }

  /** Returns the option that makes a run play {@linkplain Runner#shard a shard} of its tasks. */
  public static Option<?> shardOption() {
    return RunOptions.SHARD;
  }

  /**
   * Returns the options that would start a program, direct text or a key, or open a file of this
   * machine. Show them to the user before running a spec that someone else may have written.
   */
  public Map<String, String> optionsToTrust() {
    return Maps.filterEntries(
        options().values(),
        given -> new RunPlugins(stored()).needsTrust(given.getKey(), given.getValue()));
  }

  /**
   * Sets one thing as its flag would: {@code model}, {@code agent}, a limit,
   * {@code prompt-template} or any option. An empty value takes an option away.
   *
   * @throws InputException if the value does not fit
   */
  public RunSpec with(String flag, String value) {
    return Settings.apply(this, flag, value);
  }
}
