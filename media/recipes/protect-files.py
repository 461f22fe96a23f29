#!/usr/bin/env python3
"""PreToolUse hook: refuses edits to the files below. It sees the edit tools, not shell commands."""

import json
import os
import re
import sys

# Each pattern is tried on the whole path, written with forward slashes.
PROTECTED = [
    r"/\.env(?!\.(example|sample|template)$)(\.[^/]*)?$",
    r"/\.git/",
    r"/(package-lock\.json|pnpm-lock\.yaml|yarn\.lock|uv\.lock|poetry\.lock|Cargo\.lock)$",
    r"\.(pem|key)$",
]


def is_protected(path: str) -> bool:
    return any(re.search(pattern, path.replace("\\", "/"), re.IGNORECASE) for pattern in PROTECTED)


payload = json.load(sys.stdin.buffer)
tool_input = payload.get("tool_input", {})
named = tool_input.get("file_path") or tool_input.get("notebook_path")

if named:
    file = os.path.abspath(os.path.join(payload.get("cwd", "."), named))
    if is_protected(file) or is_protected(os.path.realpath(file)):
        output = {
            "hookEventName": "PreToolUse",
            "permissionDecision": "deny",
            "permissionDecisionReason": f"{named} is protected. Ask the user to change it.",
        }
        print(json.dumps({"hookSpecificOutput": output}))
