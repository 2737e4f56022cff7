package dev.berth.eval.agent;

/** An agent that calls in from outside left before it had submitted or reached a limit. */
public final class ClientLeftException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** It has no stack trace, which would show only the server. */
  public ClientLeftException(String how) {
    super(how, null, false, false);
  }
}
