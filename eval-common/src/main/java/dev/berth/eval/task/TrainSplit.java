package dev.berth.eval.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ImmutableMap;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import dev.berth.eval.agent.Agent;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.HostSecrets;
import dev.berth.eval.io.Text;
import dev.berth.eval.score.Verifier;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Endless tasks for training, one for each seed. They derive one-way from a secret, so none of them
 * is a task for evaluation, even one that the same secret makes.
 *
 * <p>It lists no task: ask for one by its seed, or by its id, such as {@code train-7}. It keeps
 * only the last few that it made. Safe for use from many threads.
 */
public final class TrainSplit implements TaskSet {
  private static final String PUBLISHED_SECRET = "berth-train-published-1";
  private static final String PREFIX = "train-";
  private static final int KEPT_TASKS = 32;

  /** Makes a benchmark's tasks. */
  public interface Maker {
    /**
     * Returns the same task whenever it is given the same arguments.
     *
     * @param seed public, so it may choose the kind of task and nothing else
     * @param key 256 secret bits in hex, from which all else is to be drawn
     */
    Task make(long seed, String key);
  }

  private final String benchmark;
  private final Map<String, String> about;
  private final Traits traits;
  private final LoadingCache<Long, Task> recent;

  private TrainSplit(
      String benchmark, Map<String, String> about, Traits traits, LongFunction<Task> tasks) {
    this.benchmark = benchmark;
    this.about = about;
    this.traits = traits;
    recent = CacheBuilder.newBuilder()
        .maximumSize(KEPT_TASKS)
        .softValues()
        .build(CacheLoader.from(tasks::apply));
  }

  /**
   * Makes a split.
   *
   * @param secret null for a published one
   * @param facts what else fixes the tasks, such as the generator's version
   * @throws InputException if the secret is blank
   */
  public static TrainSplit of(
      String benchmark,
      @Nullable String secret,
      Map<String, String> facts,
      Traits traits,
      Maker maker) {
    if (secret != null && secret.isBlank()) {
      throw new InputException("a train split needs a salt that is not blank, or none");
    } else if (secret != null) {
      HostSecrets.addSalt(secret);
    }
    HashFunction keyed =
        Hashing.hmacSha256(requireNonNullElse(secret, PUBLISHED_SECRET).getBytes(UTF_8));
    UnaryOperator<String> derive = label ->
        keyed.hashString("berth train 1|" + benchmark + "|" + label, UTF_8).toString();
    Map<String, String> about = ImmutableMap.<String, String>builder()
        .put(TRUST, "Result on the train split, whose tasks the client chose: not an evaluation.")
        .put(
            "split",
            secret == null
                ? "train, from a published salt"
                : "train, from the salt marked " + derive.apply("mark").substring(0, 8))
        .putAll(facts)
        .buildOrThrow();
    return new TrainSplit(
        benchmark,
        about,
        traits.toBuilder().secret(false).smoke(false).build(),
        seed -> maker.make(seed, derive.apply("task " + seed)));
  }

  /**
   * Returns a seed's task.
   *
   * @throws InputException if the seed is negative
   */
  public Task task(long seed) {
    if (seed < 0) {
      throw new InputException("a seed must be 0 or more, got " + seed);
    }
    Task made = recent.getUnchecked(seed);
    return new Seeded(idOf(seed), () -> made);
  }

  @Override
  public Task task(String id) {
    return task(seedOf(id));
  }

  /** Returns the id of a seed's task. */
  public static String idOf(long seed) {
    return PREFIX + seed;
  }

  /** Returns whether an id has the form of a train task's. */
  public static boolean isId(String id) {
    Long seed = id.startsWith(PREFIX) ? Longs.tryParse(id.substring(PREFIX.length())) : null;
    return seed != null && seed >= 0 && id.equals(idOf(seed));
  }

  private long seedOf(String id) {
    if (!isId(id)) {
      throw new InputException(benchmark + "'s train split has no task " + Text.quote(id));
    }
    return Long.parseLong(id.substring(PREFIX.length()));
  }

  /** Lists some of the tasks. Each is made when it is used, so there may be any number. */
  public TaskSet listing(Collection<String> ids) {
    return TaskList.copyOf(this)
        .withTasks(ids.stream()
            .map(this::seedOf)
            .map(seed -> new Seeded(idOf(seed), () -> recent.getUnchecked(seed)))
            .toList());
  }

  @Override
  public String benchmark() {
    return benchmark;
  }

  @Override
  public Map<String, String> about() {
    return about;
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Iterator<Task> iterator() {
    return Collections.emptyIterator();
  }

  @Override
  public String toString() {
    return benchmark + ": " + about.get("split");
  }

  /** A benchmark's task under its seed's id. */
  private record Seeded(String id, Supplier<Task> made) implements Task {
    @Override
    public Environment open() {
      return made.get().open();
    }

    @Override
    public Verifier verifier() {
      return made.get().verifier();
    }

    @Override
    public Map<String, String> tags() {
      return made.get().tags();
    }

    @Override
    public Agent oracle() {
      return made.get().oracle();
    }

    @Override
    public String digest() {
      return made.get().digest();
    }

    @Override
    public String inputDigest() {
      return made.get().inputDigest();
    }

    @Override
    public List<PromptField> promptFields() {
      return made.get().promptFields();
    }

    @Override
    public String toString() {
      return id;
    }
  }
}
