import { ProtocolError, ProtocolErrorCode, type Server } from '@modelcontextprotocol/server';
import type { Engine } from '../contract.js';
import { messageOf, ToolError } from '../errors.js';

export function serveMenu(server: Server, { menu }: Engine): void {
  // Some clients ask for every kind of list whatever is declared, so an empty one beats an error.
  server.setRequestHandler('prompts/list', async () => ({ prompts: menu ? (await menu()).prompts() : [] }));
  if (!menu) return;

  server.setRequestHandler('prompts/get', ({ params }) =>
    answer(async () => {
      const text = (await menu()).promptText(params.name, params.arguments ?? {});
      return { messages: [{ role: 'user' as const, content: { type: 'text' as const, text } }] };
    }),
  );

  server.setRequestHandler('completion/complete', ({ params: { ref, argument } }, { mcpReq: { signal } }) =>
    answer(async () => {
      const offered = await menu();
      const completion = await (ref.type === 'ref/prompt'
        ? offered.completePrompt(ref.name, argument.name, argument.value, signal)
        : offered.completeResource(ref.uri, argument.value, signal));
      return { completion: { ...completion } };
    }),
  );
}

function answer<T>(work: () => Promise<T>): Promise<T> {
  return work().catch((error: unknown) => Promise.reject(protocolErrorOf(error)));
}

export function protocolErrorOf(error: unknown): ProtocolError {
  const isCallers = error instanceof ToolError && ['invalid-input', 'not-found'].includes(error.kind);
  const code = isCallers ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError;
  return new ProtocolError(code, messageOf(error));
}
