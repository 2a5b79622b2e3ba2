import { createServer } from 'node:net';
import type { Engine } from '../contract.js';
import { messageOf, ToolError } from '../errors.js';
import { listen, missingKeyProblem } from '../serve/address.js';
import { allowedHostnames } from '../serve/guards.js';
import { type SignIn, signInOf } from '../serve/sign-in.js';
import { settingName } from '../settings.js';
import { oneLine, shortened } from '../words.js';
import { checkSignIn } from './doctor-sign-in.js';
import { columns, print } from './terminal.js';

const LONGEST_VERSION = 40;

export interface Finding {
  verdict: 'ok' | 'note' | 'FAIL';
  subject: string;
  text: string;
}

/** Bad settings never get this far: they stop every command, with exit code 2. */
export async function doctor(engine: Engine): Promise<number> {
  const signIn = signInOf(engine);
  allowedHostnames(engine, signIn.publicUrl);
  const offered = (await engine.listTools()).length;
  const findings: Finding[] = [
    { verdict: 'ok', subject: 'settings', text: `Valid. ${offered} tools are listed.` },
    ...(await checkApp(engine, signIn.isPersonal && engine.settings.token === undefined)),
    ...(await checkSignIn(engine, signIn)),
    await checkPort(engine),
    ...checkKey(engine, signIn),
    ...checkWrites(engine),
  ];
  print(columns(findings.map(({ verdict, subject, text }) => [`${verdict.padEnd(4)}  ${subject}`, text])));
  return findings.some(({ verdict }) => verdict === 'FAIL') ? 1 : 0;
}

async function checkApp(engine: Engine, isTokenless: boolean): Promise<Finding[]> {
  const { info, settings } = engine;
  const { title } = info.api;
  const unchecked: Finding = {
    verdict: 'note',
    subject: 'token',
    text: `Not checked until ${title} answers.`,
  };
  if (!settings.url) {
    const text = `Set ${settingName(info, 'url')} to the address of your ${title}.`;
    return [{ verdict: 'FAIL', subject: 'app', text }, unchecked];
  }
  const answers: Finding = { verdict: 'ok', subject: 'app', text: `${title} answers at ${settings.url}.` };
  try {
    const { tokenChecked } = await engine.probe(new AbortController().signal, isTokenless);
    if (isTokenless) return [answers];
    return [
      answers,
      tokenChecked
        ? { verdict: 'ok', subject: 'token', text: `${title} accepts it.` }
        : {
            verdict: 'note',
            subject: 'token',
            text: 'Not checked. Name a read that needs it as "probe" in server.yaml.',
          },
      ...(await checkVersion(engine)),
    ];
  } catch (error) {
    const text = messageOf(error);
    // Without a status, it is a hook that refuses, and not the app.
    if (error instanceof ToolError && error.kind === 'invalid-input' && !error.status)
      return [{ verdict: 'FAIL', subject: 'set-up', text }];
    if (!(error instanceof ToolError) || error.kind !== 'unauthorized') {
      return [{ verdict: 'FAIL', subject: 'app', text }, unchecked];
    }
    const advice = text.includes(info.tokenHelp) ? text : `${text} ${info.tokenHelp}`;
    // Without a status, nothing was sent: the credential is missing.
    const app: Finding = error.status ? answers : { verdict: 'note', subject: 'app', text: 'Not asked.' };
    return [app, { verdict: 'FAIL', subject: 'token', text: advice }];
  }
}

/** An older app is no failure, since the rest of the tools work on it. */
async function checkVersion(engine: Engine): Promise<Finding[]> {
  const { title } = engine.info.api;
  const note = (text: string): Finding => ({ verdict: 'note', subject: 'version', text });
  try {
    const found = await engine.appVersion(new AbortController().signal);
    if (!found) return [];
    const { version, lacks } = found;
    const named = version
      ? `${title} ${oneLine(shortened(version, LONGEST_VERSION))}.`
      : `${title} does not tell its version.`;
    if (lacks.length > 0) return [named, ...lacks].map(note);
    return [{ verdict: 'ok', subject: 'version', text: `${named} Nothing is known to be missing.` }];
  } catch (error) {
    return [note(`Not known. ${messageOf(error)}`)];
  }
}

async function checkPort(engine: Engine): Promise<Finding> {
  const server = createServer();
  try {
    return { verdict: 'ok', subject: 'port', text: `serve can listen at ${await listen(server, engine)}.` };
  } catch (error) {
    const text = `${messageOf(error)} Only serve needs a port.`;
    return { verdict: verdictOnServing(engine), subject: 'port', text };
  } finally {
    server.close();
  }
}

function checkKey(engine: Engine, { issuer, tokensFile, tokenHeader, nameOf }: SignIn): Finding[] {
  if (engine.settings.apiKey !== undefined && tokensFile !== undefined && tokenHeader === undefined) {
    const text = `A caller with only the key has no token of their own, and is refused. They can bring one once ${nameOf('tokenHeader')} is set.`;
    return [{ verdict: 'note', subject: 'API key', text }];
  }
  const text = missingKeyProblem(engine, issuer !== undefined);
  if (!text) return [];
  return [{ verdict: verdictOnServing(engine), subject: 'API key', text }];
}

/** What only keeps `serve` from starting does no harm to a server on stdio. */
function verdictOnServing({ settings }: Engine): Finding['verdict'] {
  return settings.transport === 'http' ? 'FAIL' : 'note';
}

function checkWrites({ info, settings }: Engine): Finding[] {
  if (settings.allowWrites !== false) return [];
  const text = `Off, so every write is a preview. Set ${settingName(info, 'allowWrites')} to exactly true to allow them.`;
  return [{ verdict: 'note', subject: 'writes', text }];
}
