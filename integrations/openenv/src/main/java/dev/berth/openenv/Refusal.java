package dev.berth.openenv;

import com.google.common.collect.ImmutableMap;
import java.util.Map;

/** An error that the client is told. Any other exception's message stays on the host. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final System.Logger LOG = System.getLogger(Refusal.class.getName());

  /** OpenEnv's codes, each with its status in HTTP and its code in JSON-RPC. */
  enum Code {
    INVALID_JSON(400, -32700),
    UNKNOWN_TYPE(404, -32601),
    VALIDATION_ERROR(422, -32602),
    EXECUTION_ERROR(500, -32603),
    CAPACITY_REACHED(503, -32000),
    SESSION_ERROR(409, -32602);

    final int httpStatus;
    final int rpcCode;

    Code(int httpStatus, int rpcCode) {
      this.httpStatus = httpStatus;
      this.rpcCode = rpcCode;
    }
  }

  final Code code;
  private final ImmutableMap<String, Object> details;

  Refusal(Code code, String message) {
    this(code, message, ImmutableMap.of());
  }

  Refusal(Code code, String message, ImmutableMap<String, Object> details) {
    super(message, null, false, false);
    this.code = code;
    this.details = details;
  }

  static Refusal invalid(String message) {
    return new Refusal(Code.VALIDATION_ERROR, message);
  }

  /** An error, and not a reward of null, which most clients would add up as 0. */
  static Refusal unscored(String why) {
    return new Refusal(
        Code.EXECUTION_ERROR,
        "the episode is unscored: " + why + "; the server's log has the cause",
        ImmutableMap.of("unscored", why));
  }

  static Refusal of(Throwable thrown) {
    if (thrown instanceof Refusal refusal) {
      return refusal;
    }
    LOG.log(System.Logger.Level.WARNING, "a request failed", thrown);
    return new Refusal(Code.EXECUTION_ERROR, "the server failed; its log has the cause");
  }

  Map<String, Object> toMap() {
    return ImmutableMap.<String, Object>builder()
        .put("message", String.valueOf(getMessage()))
        .put("code", code.name())
        .putAll(details)
        .buildOrThrow();
  }
}
