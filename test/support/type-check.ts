import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';
import { toolcastPath } from '../../generator/package/home.js';

const { config } = ts.readConfigFile(toolcastPath('tsconfig.json'), ts.sys.readFile);
const { incremental, tsBuildInfoFile, ...written } = config.compilerOptions;
const { options } = ts.convertCompilerOptionsFromJson(written, toolcastPath());
const libraries = new Map();

/** Packages are parsed once for all the folders that a process checks. */
function cachingHost() {
  const host = ts.createCompilerHost(options);
  const read = host.getSourceFile;
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  host.getSourceFile = (file, ...rest) => {
    if (!file.includes('/node_modules/')) return read(file, ...rest);
    if (!libraries.has(file)) libraries.set(file, read(file, ...rest));
    return libraries.get(file);
  };
  return host;
}

function anyKeywords(node, found = []) {
  if (node.kind === ts.SyntaxKind.AnyKeyword) found.push(node);
  ts.forEachChild(node, (child) => void anyKeywords(child, found));
  return found;
}

/**
 * What the project's strict settings find in a generated server, and each `any`. The runtime is a copy of
 * templates/, which `npm run typecheck` covers. Packages come from a link beside the folder.
 */
export function typeProblems(out: string): string[] {
  const link = join(dirname(out), 'node_modules');
  if (!existsSync(link)) symlinkSync(toolcastPath('node_modules'), link, 'junction');
  const files = readdirSync(out, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts') && !name.startsWith('runtime'))
    .map((name) => join(out, name));
  const program = ts.createProgram(files, options, cachingHost());
  return files.flatMap((file) => {
    const source = program.getSourceFile(file);
    const at = (start) => `${relative(out, file)}:${source.getLineAndCharacterOfPosition(start).line + 1}`;
    return [
      ...[...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)].map(
        ({ start, messageText }) => `${at(start)}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
      ),
      ...anyKeywords(source).map((node) => `${at(node.end)}: the type any`),
    ];
  });
}
