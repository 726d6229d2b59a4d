import fs from "node:fs";
import path from "node:path";
import { expect, test } from "../support/fixtures";
import { PROGRAM, Sandbox } from "../support/sandbox";

const FILE = "源 代码/重试 逻辑.txt";

for (const fcop of [3, 4]) {
  test(`a task is carried through where paths have spaces and Chinese, on FCoP ${fcop}`, async ({ folder }) => {
    const base = path.join(folder.base, "我的 项目");
    fs.mkdirSync(base);
    const project = new Sandbox(base);
    folder.defer(() => project.dispose());
    const settings = `checks:\n  tests: { run: test -s "重试 逻辑.txt", cwd: 源 代码 }\n`;
    await project.setUp({ "holdpoint.yaml": settings, "旧 文件.txt": "old\n" }, fcop);

    // The hook's line names the program, so that lies in such a folder too.
    fs.cpSync(path.dirname(PROGRAM), `${base}/程序 目录`, { recursive: true });
    fs.symlinkSync(path.resolve(PROGRAM, "../../node_modules"), `${base}/node_modules`);
    await project.sh(
      `node "../程序 目录/holdpoint.cjs" connect claude --yes && git add -A && git commit -qm Connect --allow-empty`,
    );
    const hookLine = JSON.parse(project.read(".claude/settings.local.json")).hooks.PostToolUse[0].hooks[0].command;
    expect(project.read("../home/.local/share/holdpoint/bin/holdpoint")).toContain("程序 目录");

    const dev = { as: "dev" };
    const contract = ["--file", FILE, "--untouched", "旧 文件.txt"];
    const { id } = await project.json(["task", "new", "--to", "DEV", "--title", "加上 重试", ...contract], {
      as: "pm",
    });
    await project.json(["task", "claim", id], dev);
    await project.commit({ [FILE]: "三次\n" }, "加上 重试");
    const edit = {
      hook_event_name: "PostToolUse",
      session_id: "s",
      cwd: project.path("源 代码"),
      tool_name: "Write",
      tool_use_id: "w",
      tool_input: { file_path: project.path(FILE), content: "三次\n" },
    };
    await project.sh(hookLine, { ...dev, cwd: "源 代码", input: JSON.stringify(edit) });
    expect(JSON.parse(await project.sh("holdpoint activity --kind edit --json"))).toMatchObject({ path: FILE });

    await project.json(["check", id, "--fresh"], dev);
    await project.json(["report", id, "-m", "完成", "--commit", "HEAD"], dev);
    project.write("旧 文件.txt", "changed\n");
    expect((await project.json(["evidence", id])).rows).toContainEqual(
      expect.objectContaining({ state: "failed", found: expect.stringContaining("旧 文件.txt") }),
    );
    project.write("旧 文件.txt", "old\n");
    expect(await project.json(["evidence", id])).toMatchObject({ complete: true });
    expect(await project.sh(`holdpoint task diff ${id}`)).toContain("+三次");
    await project.sh(`holdpoint release ${id} -m 好 && holdpoint accept ${id} -m 好`, { as: "pm" });
    await project.json(["export", id, "-o", "证据 包.zip"]);
    expect(await project.json(["verify", "证据 包.zip"])).toMatchObject({ intact: true, judgments: 2 });

    for (const title of ["null", "~"]) {
      const task = await project.json(["task", "new", "--to", "DEV", "--title", title, "-m", "# Other words"]);
      expect(task.title).toBe(title);
    }
  });
}
