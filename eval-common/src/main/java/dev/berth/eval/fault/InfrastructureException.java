package dev.berth.eval.fault;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A failure of a provider, judge, sandbox or disk, which says nothing about the agent. The trial is
 * left unscored and is tried again on resume. It counts when wrapped in another exception too.
 *
 * <p>The message is stored with the run, so it must hold no key.
 */
public final class InfrastructureException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean fatal;
  private final boolean unattributed;

  public InfrastructureException(String message) {
    super(message);
    fatal = false;
    unattributed = false;
  }

  public InfrastructureException(String message, Throwable cause) {
    this(message, cause, false, false);
  }

  private InfrastructureException(
      String message, @Nullable Throwable cause, boolean fatal, boolean unattributed) {
    super(message, cause);
    this.fatal = fatal;
    this.unattributed = unattributed;
  }

  /**
   * A failure that every further trial would meet, such as a wrong key. The run starts no more, and
   * can be resumed.
   */
  public static InfrastructureException fatal(String message) {
    return new InfrastructureException(message, null, true, false);
  }

  /**
   * A failure that may be the agent's own after all, such as a model that never replies. Running
   * the trial again may be an extra chance, so summaries count such trials.
   */
  public static InfrastructureException unattributed(String message) {
    return new InfrastructureException(message, null, false, true);
  }

  public boolean isUnattributed() {
    return unattributed;
  }

  public boolean isFatal() {
    return fatal;
  }

  /** Returns whether a fatal failure is this exception or among its causes. */
  public static boolean isFatal(Throwable thrown) {
    // Bounded, since a chain of causes can be a loop.
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
        .limit(32)
        .anyMatch(cause -> cause instanceof InfrastructureException fault && fault.fatal);
  }
}
