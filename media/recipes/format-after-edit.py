#!/usr/bin/env python3
"""PostToolUse hook: formats the file that was just edited, with the first of its formatters that is installed."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

# The file's path is added as the last argument. Other kinds of file go to the project's own Prettier.
FORMATTERS = {
    ".py": [["ruff", "format", "--force-exclude"], ["black"]],
    ".go": [["gofmt", "-w"]],
    ".rs": [["rustfmt", "--edition", "2021"]],
}

payload = json.load(sys.stdin.buffer)
file = Path(payload.get("cwd", "."), payload["tool_input"]["file_path"]).absolute()

prettiers = [
    ["node", str(folder / "node_modules/prettier" / entry), "--write", "--ignore-unknown"]
    for folder in file.parents
    for entry in ("bin/prettier.cjs", "bin-prettier.js")
    if (folder / "node_modules/prettier" / entry).exists()
]
installed = [command for command in FORMATTERS.get(file.suffix, prettiers) if shutil.which(command[0])]

if installed:
    # Ignore files such as .prettierignore are read from the folder that the formatter starts in.
    project = os.environ.get("CLAUDE_PROJECT_DIR")
    run = subprocess.run([*installed[0], str(file)], cwd=project, capture_output=True, check=False)
    if run.returncode != 0:
        context = f"{file} could not be formatted:\n{run.stderr.decode(errors='replace')[:2000]}"
        print(json.dumps({"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": context}}))
