// Turns a model without overrides into the override files that `toolcast init` writes.
import { type Model, type Operation, routeOf } from '../model/model.js';
import { type Advice, nameOf } from './advice.js';
import { proposePaging } from './paging.js';
import { proposeQuestions } from './questions.js';
import { proposeRecords } from './records.js';
import { proposeMasking } from './secrets.js';
import { proposeGuards } from './urls.js';
import { type Section, yamlText } from './yaml.js';

const LONGEST_SUMMARY = 160;
const SERVER_FILE = 'server.yaml';
/** The name of the server's own file, and those that Windows keeps for devices. */
const RESERVED_STEM = /^(?:server|con|prn|aux|nul|(?:com|lpt)\d)$/i;

export interface Proposal {
  files: Map<string, string>;
  covered: string[];
  doubts: { sentence: string; files: string[] }[];
}

const OPENING: Section[] = [
  {
    comment: [
      'Proposed by toolcast init, from paths, names and types alone. Read each file, and change what does not fit.',
      "toolcast's docs/init.md says how each was found, and docs/overrides.md explains every key.",
    ],
  },
  {
    comment: [
      'An operation whose file names no tools gets the default one, and so does one that the API gains later.',
      'With "exclude" instead, only the tools that you name are served.',
    ],
    value: { unlisted: 'tool' },
  },
  {
    comment: ['Operations that a model should not have, each with the reason.'],
    example: { exclude: { 'POST /logout': 'It would revoke the token.' } },
  },
  {
    comment: ['What a model should know about the app, and where a person finds the token.'],
    example: { instructions: 'Search before you create.', tokenHelp: 'Make one under Settings, API.' },
  },
];

export function propose(model: Model): Proposal {
  const records = proposeRecords(model);
  const advice: Advice[] = [
    records,
    proposePaging(model),
    proposeQuestions(model, records.reads),
    proposeGuards(model),
    proposeMasking(model),
  ];
  const files = new Map([
    [SERVER_FILE, yamlText([...OPENING, ...advice.flatMap(({ server = [] }) => server)])],
  ]);
  const fileOf = new Map<Operation, string>();
  const stems = new Set<string>();
  for (const operation of model.operations) {
    const sections = advice.flatMap(({ operations }) => operations?.get(operation) ?? []);
    if (sections.length === 0) continue;
    // Some file systems do not tell letter case apart.
    let stem = operation.id;
    while (RESERVED_STEM.test(stem) || stems.has(stem.toLowerCase())) stem += '_';
    stems.add(stem.toLowerCase());
    fileOf.set(operation, `${stem}.yaml`);
    files.set(`${stem}.yaml`, yamlText([heading(operation, stem, sections), ...sections]));
  }
  const doubts = advice.flatMap(({ doubts = [] }) => doubts);
  return {
    files,
    covered: advice.flatMap(({ covered }) => covered),
    doubts: doubts.map(({ sentence, operations }) => ({
      sentence,
      files: [
        ...new Set(operations?.map((operation) => fileOf.get(operation) ?? SERVER_FILE) ?? [SERVER_FILE]),
      ],
    })),
  };
}

function heading(operation: Operation, stem: string, sections: Section[]): Section {
  const route = routeOf(operation);
  const [summary = ''] = operation.description.split('\n');
  const name = nameOf(operation);
  // `generate` warns of a file that holds only comments.
  const needsKey = name !== stem || sections.every(({ value }) => !value);
  return {
    comment: [
      summary === route ? route : `${route}: ${summary.slice(0, LONGEST_SUMMARY)}`,
      `Its tool is ${operation.toolName}.`,
    ],
    value: needsKey ? { operation: name } : undefined,
  };
}
