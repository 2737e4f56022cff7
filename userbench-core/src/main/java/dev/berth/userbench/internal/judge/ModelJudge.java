package dev.berth.userbench.internal.judge;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.berth.eval.agent.Meter;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.model.Reply;
import dev.berth.eval.model.TextModel;
import dev.berth.eval.score.NoVerdictException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A judge that asks a language model. */
public final class ModelJudge implements Judge {
  private static final int TRIES = 3;

  private final String id;
  private final Supplier<TextModel> model;
  private final Supplier<LabelFolders> folders;
  private final Meter meter;

  /** Makes a judge that could change under its id, and so keeps labels only in a given cache. */
  public ModelJudge(
      String id, Supplier<TextModel> model, @Nullable Path cache, @Nullable Path replyCache) {
    this(id, model, () -> false, cache, replyCache);
  }

  /**
   * Makes a judge.
   *
   * @param model asked for on first use, so that tasks can be listed without a key
   * @param hosted whether the model is at its provider's own address; also asked on first use
   * @param cache the folder that the user gave for labels, if any
   * @param replyCache given if the labels of predictions are to be kept too
   */
  public ModelJudge(
      String id,
      Supplier<TextModel> model,
      BooleanSupplier hosted,
      @Nullable Path cache,
      @Nullable Path replyCache) {
    this.id = id;
    this.model = Suppliers.memoize(model::get);
    folders = Suppliers.memoize(() -> hosted.getAsBoolean()
        ? LabelFolders.ofHostedModel(cache, replyCache)
        : LabelFolders.ofOtherJudge(cache, replyCache != null));
    meter = Meter.UNLIMITED;
  }

  private ModelJudge(ModelJudge judge, Meter meter) {
    id = judge.id;
    model = judge.model;
    folders = judge.folders;
    this.meter = meter;
  }

  /** Returns the same judge, with each of its requests put through a meter. */
  public ModelJudge through(Meter other) {
    return new ModelJudge(this, other);
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public String method() {
    return "a model, with Berth's judge prompt v" + JudgePrompt.VERSION;
  }

  @Override
  public void requireReady() {
    requireNonNull(model.get());
  }

  /** Fails early if the labels of real messages are to be kept, and could not be. */
  public void requireUsableCache() {
    folders.get().gold().map(Path::getParent).ifPresent(GoldCache::requireUsable);
  }

  @Override
  public Verdict label(Exchange exchange, Scoring scoring) {
    return labelKeptIn(LabelFolders::predictions, exchange, scoring);
  }

  @Override
  public Set<String> secretVariables() {
    try {
      return model.get().secretVariables();
    } catch (InputException e) {
      // A judge that cannot be used stops a run, but a task may still be opened alone.
      return Set.of();
    }
  }

  @Override
  public Verdict labelGold(Exchange exchange, Scoring scoring) {
    return labelKeptIn(LabelFolders::gold, exchange, scoring);
  }

  private Verdict labelKeptIn(
      Function<LabelFolders, Optional<Path>> choice, Exchange exchange, Scoring scoring) {
    String prompt = JudgePrompt.of(exchange, scoring);
    Supplier<Verdict> asking = () -> ask(prompt, scoring);
    return choice
        .apply(folders.get())
        .map(folder -> new GoldCache(folder).get(id, prompt, scoring, asking))
        .orElseGet(asking);
  }

  /** Asks again after an unusable reply, but not after an error: those are the model's to retry. */
  private Verdict ask(String prompt, Scoring scoring) {
    List<String> replies = new ArrayList<>();
    Usage usage = Usage.of(0, 0);
    boolean truncated = false;
    while (replies.size() < TRIES) {

      Reply reply;
      try {
        reply = model.get().complete(prompt, meter);
      } catch (Exception e) {
        if (e instanceof InterruptedException) {
          Thread.currentThread().interrupt();
        }
        boolean worded = e instanceof InfrastructureException || e instanceof InputException;
        throw failure("failed: " + (worded ? e.getMessage() : e), replies, usage, e);
      }

      replies.add(reply.text());
      usage = usage.plus(reply.usage());
      truncated = reply.isTruncated();
      Optional<Set<Move>> moves = JudgeReply.parse(reply, scoring);
      if (moves.isPresent()) {
        return new Verdict(moves.get(), List.copyOf(replies), usage);
      }
    }
    String why = truncated ? "was cut short" : "was not the JSON that was asked for";
    throw failure(
        "gave no verdict in " + TRIES + " tries; its last reply " + why, replies, usage, null);
  }

  private NoVerdictException failure(
      String what, List<String> replies, Usage usage, @Nullable Exception cause) {
    Map<String, Object> evidence = new LinkedHashMap<>();
    evidence.put("judge", id);
    evidence.putAll(new Verdict(Set.of(), replies, usage).evidence("judge_"));
    return new NoVerdictException("the judge " + id + " " + what, evidence, cause);
  }
}
