#!/usr/bin/env python3
"""ConfigChange hook: adds a line to config-audit.jsonl, in your Claude Code folder, for each change to settings or skills."""

import json
import os
import sys
from datetime import datetime, timezone
from pathlib import Path

payload = json.load(sys.stdin.buffer)
folder = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")
record = {
    "time": datetime.now(timezone.utc).isoformat(),
    "source": payload.get("source"),
    "file": payload.get("file_path"),
    "session": payload.get("session_id"),
}

folder.mkdir(parents=True, exist_ok=True)
with open(folder / "config-audit.jsonl", "a", encoding="utf-8") as log:
    log.write(json.dumps(record) + "\n")
