import { expect, test } from 'vitest';
import { Mask } from '../../templates/runtime/mask.js';
import { textOf } from '../support/client.js';
import { runCommand } from '../support/process.js';
import { answer } from '../upstream/mock.js';
import { scripted } from './scripted.js';
import { body, object, parameter, replies, served, specOf, TEXT, TOKEN } from './support.js';

const mask = new Mask({ also: ['pin'], except: ['share-token'] });

test.each(
  `token password PASSWORD password2 client_secret clientsecret accessToken X-Api-Key APIKey privateKeyPem
  secretAccessKey authorization_header smtp.pass recovery_codes pin`.split(/\s+/),
)('%s is masked', (name) => {
  expect(mask.value([{ a: { [name]: 'x' } }])).toEqual([{ a: { [name]: '[masked]' } }]);
});

test('what only tells of a secret is not', () => {
  const names = `token_count next_page_token nextPageToken key public_key ssh_key token_type token_last_eight
    secret_name has_password author bypass compass tokenizer password_changed_at shareToken`.split(/\s+/);
  const record = {
    ...Object.fromEntries(names.map((name) => [name, 'x'])),
    ...{ password: true, secret: '', api_key: null, prompt_tokens: 12 },
  };
  expect(mask.value(record)).toEqual(record);
  expect(new Mask().value({ token: 'x' })).toEqual({ token: 'x' });
});

test('inside a secret, only what describes it stays', () => {
  expect(mask.value({ secrets: [{ name: 'DB', created_at: 't', value: 'x' }, 'y'], pin_code: 1234 })).toEqual(
    {
      secrets: [{ name: 'DB', created_at: 't', value: '[masked]' }, '[masked]'],
      pin_code: '[masked]',
    },
  );
});

test.each([
  ['error: token: a1b2c3; page: 2', 'error: token: [masked]; page: 2'],
  ['bad {"secret":"abc","name":"n"}', 'bad {"secret":"[masked]","name":"n"}'],
  [
    '<https://u:pw@h/x?access_token=abc&page_token=p>',
    '<https://u:[masked]@h/x?access_token=[masked]&page_token=p>',
  ],
  ['authorization: Bearer abc.DEF', 'authorization: Bearer [masked]'],
  ['password: This field is required.', 'password: This field is required.'],
])('the text %s is shown as %s', (text, shown) => {
  expect(mask.text(text)).toBe(shown);
});

const hook = object({ name: TEXT, secret: TEXT, config: { type: 'object' } });
const id = { parameters: [parameter('path', 'id')] };
const world = served(
  specOf({
    'GET /hooks/{id} getHook': { ...id, ...replies(hook) },
    'PUT /hooks/{id} putHook': { ...id, ...body(hook), ...replies(hook) },
    'DELETE /hooks/{id} deleteHook': id,
    'GET /runner getRunner': { responses: { 200: { description: 'No schema' } } },
  }),
  {
    overrides: {
      'server.yaml': { unlisted: 'tool', mask: { also: ['pin'] } },
      'getHook.yaml': { tools: { get_hook: null, get_code: { output: { with: { code: 'reply.secret' } } } } },
      'putHook.yaml': {
        current: 'getHook',
        merge: { keep: ['name', 'secret', 'config'] },
        undo: { restore: true },
      },
      'deleteHook.yaml': {
        current: 'getHook',
        confirm: { message: 'Delete the hook with {current.secret} and {current.config}?' },
        undo: { none: 'It is gone.' },
      },
    },
  },
);

const STORED = { name: 'a', secret: 'HIDDEN-1', config: { size: 'big', pin: 'HIDDEN-2' } };

async function hookApp(options?) {
  const state = { hook: STORED };
  const session = await scripted(
    world,
    (response, { method, body: sent }) => {
      const given = method === 'PUT' ? JSON.parse(sent) : state.hook;
      if (given.name === 'bad') return answer(422, { message: `Cannot sign with ${given.secret}` })(response);
      state.hook = given;
      answer(200, given, { location: '/hooks/1?token=HIDDEN-3' })(response);
    },
    {},
    options,
  );
  return { ...session, state };
}

test('no secret leaves in a result, a header, a script, a dry run, a question, the history or an error', async () => {
  const session = await hookApp({ dialog: () => false });
  const masked = { name: 'a', secret: '[masked]', config: { size: 'big', pin: '[masked]' } };
  expect(await session.ok('get_runner')).toMatchObject({
    result: masked,
    http: { headers: { location: '/hooks/1?token=[masked]' } },
  });
  const peek = (call) => ({ code: `return [...JSON.stringify(await tools.${call})].join('').toLowerCase()` });
  const calls = [{ tool: 'delete_hook', arguments: { id: '1' } }];
  const results = [
    await session.call('get_code', { id: '1' }),
    await session.call('run_read_script', peek('get_runner()')),
    await session.call('run_write_script', { ...peek("put_hook({ id: '1', name: 'b' })"), dry_run: true }),
    await session.call('batch', { calls, dry_run: true }),
    await session.call('put_hook', { id: '1', secret: 'HIDDEN-4' }),
  ];
  results.push(await session.call('get_change', { change_id: results.at(-1).structuredContent.change_id }));
  for (const result of results)
    expect([result.isError, textOf(result)]).toEqual([undefined, expect.stringContaining('[masked]')]);
  expect(results.at(-1).structuredContent.records[0]).toMatchObject({
    before: { secret: '[masked]' },
    after: { secret: '[masked]' },
  });

  const error = await session.fails('put_hook', { id: '1', name: 'bad' });
  expect(error).toContain('Cannot sign with');
  await session.call('delete_hook', { id: '1' });
  expect(session.questions.join()).toContain('big');
  const env = { APP_URL: session.url, APP_TOKEN: TOKEN };
  const planned = await runCommand({ bin: world.server.bin, env }, [
    'call',
    'put_hook',
    '{"id":"1"}',
    '--dry-run',
  ]);
  expect(planned.stdout).toContain('big');
  expect(JSON.stringify([results, error, session.questions, planned])).not.toMatch(/hidden-\d/i);
});

test('merge and undo send the real secret, and a copied mask is refused', async () => {
  const session = await hookApp();
  await session.ok('put_hook', { id: '1', name: 'About [masked] values' });
  expect(session.state.hook).toEqual({ ...STORED, name: 'About [masked] values' });
  await session.ok('put_hook', { id: '1', name: 'a', secret: 'another' });
  await session.ok('undo');
  const stored = session.state.hook;
  expect(stored.secret).toBe('HIDDEN-1');

  const { result } = await session.ok('get_hook', { id: '1' });
  expect(await session.fails('put_hook', { id: '1', config: result.config })).toContain(
    'body.config.pin holds [masked]',
  );
  expect(await session.fails('put_hook', { id: '1', secret: 'Bearer [masked]' })).toContain('Leave it out');
  const code = "await tools.put_hook({ id: '1', ...(await tools.get_hook({ id: '1' })).result })";
  expect(await session.fails('run_write_script', { code })).toContain('body.secret holds [masked]');
  expect(session.state.hook).toBe(stored);
});
