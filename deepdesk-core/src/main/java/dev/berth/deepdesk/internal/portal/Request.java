package dev.berth.deepdesk.internal.portal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What an HTTP request asks for. No page depends on a header.
 *
 * @param target the path and query, as they were sent
 */
record Request(String method, String target) {
  static final int MAX_BYTES = 65_536;

  // An address may have spaces, which a script that builds it by hand leaves in.
  private static final Pattern FIRST_LINE =
      Pattern.compile("([A-Z]++) (?:(?i:http)://[^/ ]*+)?(.*) HTTP/1\\.[01]", Pattern.DOTALL);

  /** Reads up to the end of the headers. It is empty if they are too long, or not HTTP's. */
  static Optional<Request> read(InputStream connection) throws IOException {
    InputStream head = ByteStreams.limit(connection, MAX_BYTES);
    Optional<Matcher> first = line(head).map(FIRST_LINE::matcher).filter(Matcher::matches);
    Optional<String> header = first.isPresent() ? line(head) : Optional.empty();
    while (header.isPresent() && !header.get().isEmpty()) {
      header = line(head);
    }
    return header.flatMap(blank -> first).map(parts -> new Request(parts.group(1), parts.group(2)));
  }

  private static Optional<String> line(InputStream head) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = head.read(); next != '\n'; next = head.read()) {
      if (next < 0) {
        return Optional.empty();
      }
      line.write(next);
    }
    return Optional.of(line.toString(UTF_8).stripTrailing());
  }
}
