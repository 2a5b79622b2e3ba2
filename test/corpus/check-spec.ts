import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { Diagnostics, formatDiagnostics } from '../../generator/diagnostics.js';
import { describeServer, emitFolder } from '../../generator/generate.js';
import { propose } from '../../generator/init/propose.js';
import { bundleServer } from '../../generator/package/bundle.js';
import { writeOutput } from '../../generator/write.js';
import { connect, textOf } from '../support/client.js';
import { refusalsOf } from '../support/client-rules.js';
import { recordingApp } from '../support/recording-app.js';
import { typeProblems } from '../support/type-check.js';
import { strictValidator, valuesFor } from '../support/values.js';

/** With a colon, so that it also serves as `user:password`. */
const TOKEN = 'corpus-user:corpus-secret';
const CALLS_PER_SPEC = 40;
const SEARCH_LIST_BYTES = 4000;

function demand(problems: string[]) {
  if (problems.length === 0) return;
  const more = problems.length > 5 ? [`... and ${problems.length - 5} more`] : [];
  throw new Error([...problems.slice(0, 5), ...more].join('\n'));
}

function carriesToken({ url, headers }) {
  const sent = [url, ...Object.values(headers)].join('\n');
  return [TOKEN, encodeURIComponent(TOKEN), btoa(TOKEN)].some((form) => sent.includes(form));
}

/** Calls tools from all over the spec, with arguments made up from their schemas, and looks at the requests. */
async function callSample(session, app, { tools: all, info: { api } }, ajv) {
  const tools = all.filter(({ builtIn }) => !builtIn);
  const step = Math.ceil(tools.length / CALLS_PER_SPEC);
  const problems = [];
  let calls = 0;
  for (const { listing, operation } of tools.filter((_, index) => index % step === 0)) {
    const { confirm_token, skip_items, ...properties } = listing.inputSchema.properties;
    const schema = { ...listing.inputSchema, properties };
    const fits = ajv.compile(schema);
    const args = fc.sample(valuesFor(schema), { seed: 1, numRuns: 10 }).find((value) => fits(value));
    if (!args) continue;
    const listed = session.tools.find(({ name }) => name === listing.name);
    if (!ajv.validate(listed.inputSchema, args))
      problems.push(`${listing.name}: the list forbids ${JSON.stringify(args)}: ${ajv.errorsText()}`);
    app.seen.length = 0;
    const text = textOf(await session.call(listing.name, args));
    // Rules that a schema does not state, such as that a path value is never empty.
    if (/also give:|cannot be empty|cannot hold a line break|every selector is empty/.test(text)) continue;
    calls++;
    const { method, path, security = api.security } = operation.endpoint;
    const route = (api.basePath + path.replace(/[?#].*/s, '')).split(/\{[^}]*\}/);
    const pattern = new RegExp(`^${route.map((part) => part.replace(/[^\w/]+/g, '.+')).join('.+')}(\\?|$)`);
    const [request, ...others] = app.seen;
    const problem =
      (!request && `nothing was sent for ${JSON.stringify(args)}: ${text}`) ||
      (others.length > 0 && 'more than one request was sent') ||
      ((request.method !== method || !pattern.test(request.url)) &&
        `sent ${request.method} ${request.url}`) ||
      (security.some((names) => names.length > 0) && !carriesToken(request) && 'the token was not sent');
    if (problem) problems.push(`${listing.name}: ${problem}`);
  }
  demand(problems);
  return calls;
}

async function using(options, work) {
  const session = await connect(options);
  try {
    return await work(session);
  } finally {
    await session.close();
  }
}

/** What `init` proposes must generate as it stands, without a warning of its own, and lose no tool. */
async function checkProposals(spec: string, plain, overrides: string) {
  mkdirSync(overrides, { recursive: true });
  for (const [name, text] of propose(plain).files) writeFileSync(join(overrides, name), text);
  const diagnostics = new Diagnostics();
  const model = await describeServer({ name: 'app', spec, overrides }, diagnostics);
  const own = diagnostics.all.filter(
    ({ severity, place }) => severity === 'error' || place.file.startsWith(overrides),
  );
  demand(own.map((diagnostic) => `init: ${formatDiagnostics([diagnostic])}`));
  const names = new Set(model.tools.map(({ listing }) => listing.name));
  demand(plain.tools.flatMap(({ listing: { name } }) => (names.has(name) ? [] : `init loses ${name}.`)));
}

/** Takes one spec from file to requests. It fills in `row` as it goes, and throws at the first failure. */
export async function checkSpec(spec: string, out: string, row) {
  const diagnostics = new Diagnostics();
  const model = await describeServer({ name: 'app', spec }, diagnostics);
  const fatal = diagnostics.all.filter(({ severity }) => severity === 'error');
  if (fatal.length > 0) throw new Error(formatDiagnostics(fatal));
  row.operations = model.operations.length + model.skipped.length;
  row.warnings = diagnostics.all.length;
  await checkProposals(spec, model, `${out}-overrides`);
  writeOutput(out, await emitFolder([model], out, false));
  await bundleServer(out, out);
  demand(typeProblems(out));

  const ajv = strictValidator();
  const app = await recordingApp();
  const bin = join(out, 'main.cjs');
  const env = { APP_URL: app.url, APP_TOKEN: TOKEN, APP_TOOL_MODE: 'all', APP_CONFIRM: 'off' };
  const expected = model.tools.map(({ listing }) => listing.name).join();
  const listsAll = ({ tools }) =>
    demand(tools.map(({ name }) => name).join() === expected ? [] : ['A client got other tools.']);
  try {
    await using({ bin, env, era: '2025' }, listsAll);
    await using({ bin, env, era: '2026' }, async (session) => {
      listsAll(session);
      row.tools =
        new Set(session.tools.map(({ name }) => name)).size -
        model.tools.filter(({ builtIn }) => builtIn).length;
      demand(session.tools.flatMap(refusalsOf));
      row.calls = await callSample(session, app, model, ajv);
    });
    await using({ bin, env: { ...env, APP_TOOL_MODE: 'search' } }, ({ tools }) =>
      demand([
        ...tools.flatMap(refusalsOf),
        ...(Buffer.byteLength(JSON.stringify(tools)) < SEARCH_LIST_BYTES
          ? []
          : ['Search mode lists too much.']),
      ]),
    );
  } finally {
    await app.close();
  }
  demand(diagnostics.all.filter(({ code }) => code === 'skipped-operation').map(({ message }) => message));
  demand(row.tools === row.operations ? [] : ['There is not one tool per operation.']);
}
