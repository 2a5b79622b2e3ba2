import { type JSONRPCMessage, type Server, SUBSCRIPTION_ID_META_KEY } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Engine } from '../contract.js';
import { Binding } from './binding.js';
import type { ChangeFeed, ChangeListener } from './feed.js';

/** A line over the limit ends the connection, so one that is merely too big must still reach its tool. */
const LINE_HEADROOM = 4;

/** The SDK's transport drops calls in flight when its input ends. This one answers them first. */
class DrainingTransport extends StdioServerTransport {
  readonly #binding: Binding;
  readonly #closed: () => void;

  constructor(binding: Binding, closed: () => void) {
    super(process.stdin, process.stdout, { maxBufferSize: binding.maxMessageBytes * LINE_HEADROOM });
    this.#binding = binding;
    this.#closed = closed;
  }

  override async close(): Promise<void> {
    await this.#binding.drain();
    await super.close();
    this.#closed();
  }
}

/** Serves one client until its input ends or `stopped` resolves. */
export function serveOverStdio(engine: Engine, stopped: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const binding = new Binding(engine);
    const transport = new DrainingTransport(binding, resolve);
    let server: Server | undefined;
    const connection = serveStdio(
      ({ era }) => {
        server = binding.createServer(era);
        return server;
      },
      { transport, onerror: (error) => engine.log(error.message) },
    );
    if (binding.feed) {
      followListens(transport, binding.feed, (uri) => {
        server?.sendResourceUpdated({ uri }).catch(() => undefined);
      });
    }
    void stopped.then(() => binding.drain()).then(() => connection.close());
  });
}

/** The SDK has no hook for who listens on stdio, so this watches acknowledgements and cancellations. */
function followListens(transport: StdioServerTransport, feed: ChangeFeed, listener: ChangeListener): void {
  const listens = new Set<unknown>();
  const send = transport.send.bind(transport);
  const receive = transport.onmessage;
  transport.send = (message: JSONRPCMessage): Promise<void> => {
    if ('method' in message && message.method === 'notifications/subscriptions/acknowledged') {
      const honoured = message.params?.notifications as { resourceSubscriptions?: string[] };
      if (honoured.resourceSubscriptions) {
        listens.add(message.params?._meta?.[SUBSCRIPTION_ID_META_KEY]);
        feed.add(listener);
      }
    }
    return send(message);
  };
  transport.onmessage = (message: JSONRPCMessage): void => {
    if ('method' in message && message.method === 'notifications/cancelled') {
      // After the SDK's queue, which may not have acknowledged that listen yet.
      setImmediate(() => {
        if (listens.delete(message.params?.requestId) && listens.size === 0) feed.remove(listener);
      });
    }
    receive?.(message);
  };
}
