package dev.berth.eval.harbor.export.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.harbor.export.Packager;
import dev.berth.eval.harbor.internal.PackageCard;
import dev.berth.eval.harbor.internal.SidecarStatus;
import dev.berth.eval.internal.Disk;
import dev.berth.eval.internal.Json;
import dev.berth.eval.internal.Links;
import dev.berth.eval.internal.Secrets;
import dev.berth.eval.score.NoVerdictException;
import dev.berth.eval.score.Reward;
import dev.berth.eval.score.Submission;
import dev.berth.eval.score.Verifier;
import dev.berth.eval.score.internal.VerdictJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Scores a trial of an exported package, and writes what Harbor reads. It leaves both reward files
 * or neither.
 *
 * @param tests the package's folder of that name
 * @param workspace where the outputs are, if not where the agent had them
 * @param sidecar the folder of the sidecar's status
 */
public record Verification(Path tests, Optional<Path> workspace, Path logs, Path sidecar) {
  public static final String LOGS = "/logs/verifier";

  private static final String REWARD_JSON = "reward.json";
  private static final String REWARD_TEXT = "reward.txt";
  private static final String VERDICT = "verdict.json";
  private static final String NO_VERDICT = "no-verdict.json";

  /**
   * Returns the reward that it wrote.
   *
   * @throws InputException if the package, a variable or a folder cannot be used
   * @throws InfrastructureException if no verdict could be reached
   */
  public Reward run(Map<String, String> environment) {
    clear();
    PackageCard card = PackageCard.read(tests);
    try {
      SidecarStatus.failure(sidecar).ifPresent(how -> {
        throw new InfrastructureException("the sidecar failed: " + how);
      });
      Verifier verifier =
          Packager.named(card.benchmark()).verifier(tests, card.variablesIn(environment));
      Submission submission = submission(card);
      Reward reward = verifier.verify(submission);
      // As in a run, no verifier can give points for nothing.
      if (submission.isEmpty() && reward.value() > 0) {
        reward = Reward.of(0);
      }
      write(VERDICT, Json.indent(VerdictJson.inHarbor(card.identity(), reward)));
      write(REWARD_TEXT, Json.write(reward.value()));
      write(REWARD_JSON, Json.write(Map.of("reward", reward.value())));
      return reward;
    } catch (RuntimeException | Error e) {
      throw withoutVerdict(e);
    }
  }

  private RuntimeException withoutVerdict(Throwable failure) {
    clear();
    boolean worded = failure instanceof InputException
        || failure instanceof InfrastructureException
        || failure instanceof NoVerdictException;
    String why = Secrets.mask(worded ? String.valueOf(failure.getMessage()) : failure.toString());
    Map<String, @Nullable Object> evidence = new LinkedHashMap<>(Map.of("error", why));
    if (failure instanceof NoVerdictException noVerdict) {
      noVerdict.details().forEach(evidence::putIfAbsent);
    }
    write(NO_VERDICT, Json.indent(evidence));
    return failure instanceof InputException
        ? new InputException(why, failure)
        : new InfrastructureException("no reward: " + why, failure);
  }

  /** Goes through an environment, so that links, size and encoding are treated as in a run. */
  private Submission submission(PackageCard card) {
    Path from = workspace.orElseGet(() -> Path.of(card.workspace()));
    // Harbor makes the usual one only if there is an output to put in it.
    if (workspace.isPresent() && !Files.isDirectory(from)) {
      throw new InputException(from + ": no such folder");
    }
    Environment.Builder builder = Environment.builder("");
    card.outputs().forEach(builder::output);
    Optional.ofNullable(card.answerFile()).ifPresent(builder::answerFile);
    try (Environment environment = builder.build()) {
      for (String output : card.outputs()) {
        if (Files.exists(from.resolve(output), LinkOption.NOFOLLOW_LINKS)
            && !Links.leadsOut(from, from.resolve(output).resolveSibling("."))) {
          Path copy = environment.workspace().resolve(output);
          Files.createDirectories(requireNonNull(copy.getParent()));
          Files.copy(from.resolve(output), copy, LinkOption.NOFOLLOW_LINKS);
        }
      }
      return environment.submit(null);
    } catch (IOException e) {
      throw new InfrastructureException(
          from + ": an output could not be read: " + Disk.reason(e), e);
    }
  }

  private void clear() {
    for (String name : List.of(REWARD_JSON, REWARD_TEXT, VERDICT, NO_VERDICT)) {
      Path file = logs.resolve(name);
      try {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
          MoreFiles.deleteRecursively(file, RecursiveDeleteOption.ALLOW_INSECURE);
        }
      } catch (IOException e) {
        throw Disk.unwritable(file, e);
      }
    }
  }

  private void write(String name, String text) {
    try {
      Disk.replace(logs.resolve(name), (text + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw Disk.unwritable(logs.resolve(name), e);
    }
  }
}
