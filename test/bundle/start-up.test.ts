// Each of these leans on how a dependency behaves, and fails when that changes.
import { expect, it } from 'vitest';
import { bundleServer } from '../../generator/package/bundle.js';
import * as ownShims from '../../templates/runtime/mcp/sdk-shims.js';
import { read, run, sources } from './sources.js';

it("wraps a tool's module in a method without a path for its name", async () => {
  const dir = sources({ 'main.ts': "import('./tool.js');", 'tool.ts': "console.log('tool');" });
  await bundleServer(dir, dir);
  expect(read(dir, 'main.cjs')).toContain('({load(){"use strict";console.log("tool")}})');
});

it('keeps the listings as JSON text, exactly', async () => {
  const json = '[{"__proto__":"a \\"quote\\", a `tick`, </script>, \\\\, é, \u2028 and 😀"}]';
  const dir = sources({
    'main.ts': "import tools from './tools.json' with { type: 'json' }; console.log(JSON.stringify(tools));",
    'tools.json': json,
  });
  await bundleServer(dir, dir);
  expect(read(dir, 'main.cjs')).toContain('JSON.parse(');
  expect(run(dir)).toBe(`${json}\n`);
});

it("leaves out the SDK's JSON Schema validator", async () => {
  const dir = sources({
    'main.ts': `import { McpServer } from '@modelcontextprotocol/server';
      console.log(new McpServer({ name: 'a', version: '1' }).isConnected());`,
  });
  await bundleServer(dir, dir);
  expect(run(dir)).toBe('false\n');
  expect(read(dir, 'main.cjs')).not.toContain('must NOT have additional properties');
});

it("stands in for all that the SDK's shims export", async () => {
  expect(Object.keys(ownShims).sort()).toEqual(
    Object.keys(await import('@modelcontextprotocol/server/_shims')).sort(),
  );
});
