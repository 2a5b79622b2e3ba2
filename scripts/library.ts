import fs from 'node:fs';
import ts from 'typescript';
import { toolcastPath } from '../generator/package/home.js';
import { UserError } from '../generator/user-error.js';

const OUT = toolcastPath('dist/lib');

function compile(entries: string[], declaration: boolean): void {
  const { config } = ts.readConfigFile(toolcastPath('tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, toolcastPath());
  const program = ts.createProgram(entries, {
    ...options,
    rootDir: toolcastPath(),
    outDir: OUT,
    declaration,
    noEmit: false,
    incremental: false,
    tsBuildInfoFile: undefined,
    // `npm run typecheck` does that, and an install from git waits for this build.
    noCheck: true,
  });
  const problems = [
    ...program.getOptionsDiagnostics(),
    ...program.getSyntacticDiagnostics(),
    ...program.emit().diagnostics,
  ];
  if (problems.length > 0) throw new UserError(ts.formatDiagnostics(problems, ts.createCompilerHost({})));
}

/** Compiles the CLI and each server's typed client to dist/lib/, in the layout of the sources. */
export function compileLibrary(servers: string[]): void {
  fs.rmSync(OUT, { recursive: true, force: true });
  compile([toolcastPath('generator/cli.ts')], false);
  fs.chmodSync(toolcastPath('dist/lib/generator/cli.js'), 0o755);
  compile(
    servers.map((name) => toolcastPath('generated', name, 'client.ts')),
    true,
  );
}
