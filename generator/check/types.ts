// Type-checks handlers and hooks that live outside this project, where no tsconfig or packages can be assumed.
import path from 'node:path';
import ts from 'typescript';
import type { Diagnostics } from '../diagnostics.js';
import { literal } from '../escape.js';
import { startOf } from '../load/positions.js';
import type { Model } from '../model/model.js';
import { toolcastPath } from '../package/home.js';

const OPTIONS: ts.CompilerOptions = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  resolveJsonModule: true,
  allowImportingTsExtensions: true,
  target: ts.ScriptTarget.ES2023,
  lib: ['lib.es2023.d.ts'],
  // As esbuild reads them, whatever a package.json above them says.
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  types: ['node'],
};

interface Contract {
  file: string;
  exported: 'handler' | 'hooks';
  type: string;
}

function contractsOf({ tools, operations, serverHooksFile }: Model): Contract[] {
  return [
    ...tools.flatMap(({ handler, listing }): Contract[] =>
      handler
        ? [{ file: handler.file, exported: 'handler', type: `Handlers[${literal(listing.name)}]` }]
        : [],
    ),
    ...operations.flatMap(({ hooksFile, id }): Contract[] =>
      hooksFile ? [{ file: hooksFile, exported: 'hooks', type: `Hooks<any, any>[${literal(id)}]` }] : [],
    ),
    ...(serverHooksFile ? [{ file: serverHooksFile, exported: 'hooks', type: 'ServerHooks' } as const] : []),
  ];
}

/** Sees the files that are about to be written in place of those on disk, and toolcast's packages from anywhere. */
function hostWith(drafts: ReadonlyMap<string, string>): ts.CompilerHost {
  const host = ts.createCompilerHost(OPTIONS);
  const { readFile, fileExists } = host;
  const folders = new Set([...drafts.keys()].map((file) => path.dirname(file)));
  host.readFile = (file) => drafts.get(path.resolve(file)) ?? readFile(file);
  host.fileExists = (file) => drafts.has(path.resolve(file)) || fileExists(file);
  host.directoryExists = (folder) => folders.has(path.resolve(folder)) || ts.sys.directoryExists(folder);
  host.getCurrentDirectory = () => toolcastPath();
  const cache = ts.createModuleResolutionCache(toolcastPath(), (file) => file, OPTIONS);
  host.resolveModuleNameLiterals = (names, importer) =>
    names.map(({ text }) => {
      const from = (file: string): ts.ResolvedModuleWithFailedLookupLocations =>
        ts.resolveModuleName(text, file, OPTIONS, host, cache);
      const found = from(importer);
      return found.resolvedModule || text.startsWith('.') ? found : from(toolcastPath('index.ts'));
    });
  return host;
}

/** `files` are the generated ones, by their paths in `out`. `server` is this server's folder. */
export function checkTypes(
  model: Model,
  files: ReadonlyMap<string, string>,
  out: string,
  diagnostics: Diagnostics,
  server = out,
): void {
  const folder = path.resolve(model.overridesFolder);
  const drafts = new Map([...files].map(([name, text]) => [path.resolve(out, name), text]));
  const proofs = new Map(
    contractsOf(model).map((contract, index) => [path.resolve(server, `proof-${index}.ts`), contract]),
  );
  for (const [proof, { file, exported, type }] of proofs) {
    const source = [
      "import type { Handlers, Hooks, ServerHooks } from './handlers.js';",
      `import { ${exported} } from ${literal(path.join(folder, file))};`,
      `${exported} satisfies ${type};`,
      `({}) satisfies Record<Exclude<keyof typeof ${exported}, keyof ${type}>, 'there is no such hook'>;`,
    ];
    drafts.set(proof, source.join('\n'));
  }
  const program = ts.createProgram([...proofs.keys()], OPTIONS, hostWith(drafts));
  const shown = (file: string): string => path.join(model.overridesFolder, path.relative(folder, file));
  const faulty = new Set<string>();
  const problemsIn = (source: ts.SourceFile): readonly ts.Diagnostic[] => {
    const syntax = program.getSyntacticDiagnostics(source);
    return syntax.length > 0 ? syntax : program.getSemanticDiagnostics(source);
  };

  for (const source of program.getSourceFiles()) {
    const file = path.resolve(source.fileName);
    if (drafts.has(file) || source.isDeclarationFile) continue;
    for (const problem of problemsIn(source)) {
      const { line, character } = source.getLineAndCharacterOfPosition(problem.start ?? 0);
      const excerpt = source.text.split(/\r\n?|\n/)[line] ?? '';
      const hint = `The types are in ${path.join(server, 'handlers.ts')}. To update them for your editor first, add --no-build.`;
      diagnostics.error(
        { file: shown(file), line: line + 1, column: character + 1, excerpt },
        'type-error',
        textOf(problem),
        hint,
      );
      faulty.add(file);
    }
  }
  for (const [proof, { file, exported, type }] of proofs) {
    const source = program.getSourceFile(proof);
    const [problem] = source && !faulty.has(path.join(folder, file)) ? problemsIn(source) : [];
    if (!problem) continue;
    diagnostics.error(
      startOf(path.join(model.overridesFolder, file)),
      'type-error',
      `This file does not export a fitting "${exported}". ${textOf(problem)}`,
      `Declare it as: export const ${exported}: ${type.replace('<any, any>', '')} = ...`,
    );
  }
}

function textOf({ messageText }: ts.Diagnostic): string {
  return ts.flattenDiagnosticMessageText(messageText, ' ').replace(/\s+/g, ' ');
}
