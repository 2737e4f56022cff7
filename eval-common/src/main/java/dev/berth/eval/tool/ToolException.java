package dev.berth.eval.tool;

/** A refused tool call. The agent reads the message, so it must show nothing that is hidden. */
public final class ToolException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String code;
  private final String reason;

  /**
   * Makes a refusal.
   *
   * @param code a stable name for the kind of error, such as {@code unknown_key}
   * @param reason a sentence that names the parameter and its value
   */
  public ToolException(String code, String reason) {
    super(code + ": " + reason);
    this.code = code;
    this.reason = reason;
  }

  /** A refusal with the code {@code invalid_argument}. */
  public static ToolException invalidArgument(String reason) {
    return new ToolException("invalid_argument", reason);
  }

  public String code() {
    return code;
  }

  public String reason() {
    return reason;
  }
}
