- id: hookwright-check
  name: hookwright check
  description: Finds Claude Code and Codex hooks that will not load, match or run.
  language: node
  entry: hookwright check
  # A deleted or renamed script breaks a hook too, and pre-commit passes no deleted files.
  pass_filenames: false
  always_run: true
