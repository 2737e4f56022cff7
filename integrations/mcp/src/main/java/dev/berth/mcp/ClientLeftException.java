package dev.berth.mcp;

/** A client left, or its server was closed, before it had submitted or reached a limit. */
public final class ClientLeftException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ClientLeftException() {
    super("the client left, or the server was stopped, before a submission");
  }
}
