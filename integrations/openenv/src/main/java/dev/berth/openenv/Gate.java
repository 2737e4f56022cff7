package dev.berth.openenv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.net.InetAddresses;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Lets in only the holders of the token, or without one this machine's programs, and no web page.
 */
final class Gate extends Handler.Wrapper {
  private final @Nullable String token;

  Gate(@Nullable String token, Handler inner) {
    super(inner);
    this.token = token;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    String host = request.getHeaders().get(HttpHeader.HOST);
    String origin = request.getHeaders().get(HttpHeader.ORIGIN);
    // After DNS rebinding, a page's requests still name its own site as the host.
    if ((origin != null && !origin.equalsIgnoreCase("http://" + host))
        || (token == null && !isLoopback(Request.getServerName(request)))) {
      return HttpApi.send(
          response,
          callback,
          HttpStatus.FORBIDDEN_403,
          Map.of("detail", "the Origin or Host is another site's"));
    } else if (token != null && !holds(token, request.getHeaders().get(HttpHeader.AUTHORIZATION))) {
      response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Bearer");
      return HttpApi.send(
          response,
          callback,
          HttpStatus.UNAUTHORIZED_401,
          Map.of("detail", "the token is missing or wrong"));
    }
    return super.handle(request, response, callback);
  }

  /** Looks up no name, since its owner could point it anywhere. */
  static boolean isLoopback(String host) {
    return host.equalsIgnoreCase("localhost")
        || (InetAddresses.isUriInetAddress(host)
            && InetAddresses.forUriString(host).isLoopbackAddress());
  }

  /**
   * A client that takes only a URL sends {@code http://berth:TOKEN@host} as basic authentication.
   */
  private static boolean holds(String token, @Nullable String header) {
    byte[] given = Strings.nullToEmpty(header).getBytes(UTF_8);
    String basic = Base64.getEncoder().encodeToString(("berth:" + token).getBytes(UTF_8));
    return Stream.of("Bearer " + token, "Basic " + basic)
        .anyMatch(right -> MessageDigest.isEqual(right.getBytes(UTF_8), given));
  }
}
