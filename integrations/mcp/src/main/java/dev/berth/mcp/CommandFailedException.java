package dev.berth.mcp;

/** A command that ended badly. Unless its answer is handed in, that is a crash. */
final class CommandFailedException extends Exception {
  private static final long serialVersionUID = 1L;

  CommandFailedException(String message) {
    super(message);
  }
}
