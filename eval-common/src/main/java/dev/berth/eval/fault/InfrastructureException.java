package dev.berth.eval.fault;

/**
 * A failure of a provider, judge, sandbox or disk, which says nothing about the agent. The trial is
 * left unscored and is tried again on resume. It counts when wrapped in another exception too.
 *
 * <p>The message is stored with the run, so it must hold no key.
 */
public final class InfrastructureException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InfrastructureException(String message) {
    super(message);
  }

  public InfrastructureException(String message, Throwable cause) {
    super(message, cause);
  }
}
