import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { Workbench } from "./workbench.ts";

const code = new Workbench();
after(() => code.stop());

test("a workspace chooses the server only once it is trusted", async () => {
  const trace = join(code.workspaceDirectory, "it ran");
  const script = `#!/bin/sh\ntouch "${trace}"\nexec "${resolve(import.meta.dirname, "../dist/gamespec")}" "$@"\n`;
  const program = code.writeFile("server.sh", script, 0o755);
  code.writeFile(".vscode/settings.json", JSON.stringify({ "gamespec.server.path": program }));
  code.writeFile("stones.game", "state n\nstart 7\nmove take(k in 1..2) when k <= n: n -= k\n");
  await code.start({ isTrusted: false });

  await code.openFile("stones.game");
  await code.findLine(/start\s7.*W3/).waitFor();
  assert.equal(existsSync(trace), false);

  await code.runCommand("Workspaces: Manage Workspace Trust");
  await code.page
    .getByRole("button", { name: /^Trust\b/ })
    .first()
    .click();
  await code.waitUntil(() => existsSync(trace));
});
