package dev.berth.openenv;

import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.io.SocketChannelEndPoint;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Invocable.InvocationType;
import org.eclipse.jetty.websocket.core.WebSocketConnection;

/**
 * Tells Jetty that reading a WebSocket never blocks, since {@link WebSockets} answers on other
 * threads. Jetty would otherwise change threads as well, which costs more than a step does.
 */
final class NonBlockingConnector extends ServerConnector {
  NonBlockingConnector(Server jetty) {
    super(jetty, 0, 1);
  }

  @Override
  protected SocketChannelEndPoint newEndPoint(
      SocketChannel channel, ManagedSelector selector, SelectionKey key) {
    SocketChannelEndPoint endPoint =
        new SocketChannelEndPoint(channel, selector, key, getScheduler()) {
          @Override
          public void fillInterested(Callback read) {
            super.fillInterested(
                getConnection() instanceof WebSocketConnection
                    ? Callback.from(InvocationType.NON_BLOCKING, read::succeeded, read::failed)
                    : read);
          }
        };
    endPoint.setIdleTimeout(getIdleTimeout());
    return endPoint;
  }
}
