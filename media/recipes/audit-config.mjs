#!/usr/bin/env node
// ConfigChange hook: adds a line to config-audit.jsonl, in your Claude Code folder, for each change to settings or skills.
import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const { source, file_path: file, session_id: session } = JSON.parse(readFileSync(0, 'utf8'));
const folder = process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
const record = { time: new Date().toISOString(), source, file, session };

mkdirSync(folder, { recursive: true });
appendFileSync(join(folder, 'config-audit.jsonl'), `${JSON.stringify(record)}\n`);
