// Builds gamespec.vsix with the server inside.
//
//   npm run package [-- --server PATH] [-- --target linux-x64]
//
// Without --server it builds a release binary with cargo first.
import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { extname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { buildSync } from "esbuild";

const extension = resolve(import.meta.dirname, "..");
const repository = resolve(extension, "../..");
const dist = join(extension, "dist");

const { values } = parseArgs({
  options: { server: { type: "string" }, target: { type: "string", default: `${process.platform}-${process.arch}` } },
});

function buildServer(): string {
  const command = ["build", "--release", "--locked", "--package=gamespec", "--message-format=json-render-diagnostics"];
  const output = execFileSync("cargo", command, {
    cwd: repository,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: Infinity,
  });
  const messages = output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as { executable?: string | null });
  const program = messages.find((message) => message.executable)?.executable;
  if (!program) {
    throw new Error("cargo reported no executable");
  }
  return program;
}

// npm runs scripts in the package directory. INIT_CWD is the directory in which npm was invoked.
const server = values.server ? resolve(process.env.INIT_CWD ?? ".", values.server) : buildServer();

rmSync(dist, { recursive: true, force: true });
cpSync(server, join(dist, `gamespec${extname(server)}`));
cpSync(join(repository, "examples"), join(dist, "examples"), { recursive: true });
cpSync(join(repository, "LICENSE"), join(extension, "LICENSE"));

const bundle = { absWorkingDir: extension, bundle: true, outdir: dist };
buildSync({
  ...bundle,
  entryPoints: ["src/extension.ts"],
  platform: "node",
  target: "node20",
  outExtension: { ".js": ".cjs" },
  external: ["vscode"],
});
buildSync({ ...bundle, entryPoints: ["webview/panel.ts", "webview/panel.css"] });

await createVSIX({
  cwd: extension,
  packagePath: join(extension, "gamespec.vsix"),
  target: values.target,
  dependencies: false,
  allowMissingRepository: true,
});
