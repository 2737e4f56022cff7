package dev.berth.langchain4j.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** Posts JSON to one address. An interrupt cancels the request. */
final class Transport {
  private static final int MAX_REPLY_MEGABYTES = 16;

  private final URI address;
  private final Map<String, String> headers;
  private final Supplier<HttpClient> client = Suppliers.memoize(this::newClient);

  Transport(URI address, Map<String, String> headers) {
    this.address = address;
    this.headers = headers;
  }

  /**
   * HTTP/1.1, since local servers hang on the offer to upgrade. No redirects, which would carry the
   * key elsewhere.
   */
  private HttpClient newClient() {
    HttpClient.Builder builder = HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .connectTimeout(Duration.ofSeconds(30));
    if (address.getScheme().equalsIgnoreCase("http")) {
      try {
        // With no encryption, there is no trust store to load, and too little work to hand to other
        // threads.
        builder
            .sslContext(SSLContext.getInstance("TLS"))
            .sslParameters(new SSLParameters())
            .executor(Runnable::run);
      } catch (NoSuchAlgorithmException e) {
        throw new IllegalStateException("every JDK has TLS", e);
      }
    }
    return builder.build();
  }

  HttpResponse<List<ByteBuffer>> post(String json) throws IOException, InterruptedException {
    HttpRequest.Builder request = HttpRequest.newBuilder(address)
        .header("Content-Type", "application/json")
        .POST(HttpRequest.BodyPublishers.ofByteArray(json.getBytes(UTF_8)));
    headers.forEach(request::header);
    // Not sendAsync, which starts a thread for each reply on a machine with few cores.
    return client.get().send(request.build(), head -> new BoundedBody());
  }

  /** Keeps the pieces apart and joins none, since many large replies may be under way at once. */
  private static final class BoundedBody implements HttpResponse.BodySubscriber<List<ByteBuffer>> {
    private final List<ByteBuffer> received = new ArrayList<>();
    private final CompletableFuture<List<ByteBuffer>> body = new CompletableFuture<>();
    private long size;
    private Flow.@Nullable Subscription subscription;

    @Override
    public CompletionStage<List<ByteBuffer>> getBody() {
      return body;
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
      subscription = given;
      given.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
      for (ByteBuffer buffer : buffers) {
        size += buffer.remaining();
        received.add(ByteBuffer.allocate(buffer.remaining()).put(buffer).flip());
      }
      if (size > MAX_REPLY_MEGABYTES << 20 && subscription != null) {
        onError(new IOException("the reply is larger than " + MAX_REPLY_MEGABYTES + " MB"));
        subscription.cancel();
      }
    }

    @Override
    public void onError(Throwable failure) {
      body.completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
      body.complete(received);
    }
  }
}
