import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';

export interface ProcessUsage {
  pid: number;
  parent: number;
  megabytes: number;
  /** Changes whenever the process has used the processor. */
  cpuTime: string;
}

/** Changes whenever one of them works, starts or ends. */
export const cpuTimeOf = (processes: readonly ProcessUsage[]): string =>
  processes.map(({ pid, cpuTime }) => `${pid} ${cpuTime}`).join();

function readProc(pid: string): ProcessUsage[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return [{ pid: Number(pid), parent: Number(fields[1]), megabytes: 0, cpuTime: fields.slice(11, 13).join() }];
  } catch {
    return [];
  }
}

/** `stat` counts pages, whose size differs between machines. */
function residentMegabytes(pid: number): number {
  try {
    return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

async function allProcesses(): Promise<ProcessUsage[]> {
  if (process.platform === 'linux') {
    return readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) ? readProc(name) : []));
  }
  const { stdout } = await promisify(execFile)('/bin/ps', ['-A', '-o', 'pid=,ppid=,rss=,time=']);
  return stdout.split('\n').map((line) => {
    const [pid, parent, kilobytes, cpuTime = ''] = line.trim().split(/\s+/);
    return { pid: Number(pid), parent: Number(parent), megabytes: Number(kilobytes) / 1024, cpuTime };
  });
}

/** Gives some processes with all their descendants. Undefined where there is no quick way to list them, as on Windows. */
export async function readProcessTable(): Promise<((pids: number[]) => ProcessUsage[]) | undefined> {
  const all = process.platform === 'win32' ? undefined : await allProcesses().catch(() => undefined);
  if (!all) return undefined;
  return (pids) => {
    const found = all.filter(({ pid }) => pids.includes(pid));
    for (const { pid } of found) found.push(...all.filter(({ parent }) => parent === pid));
    return found.map((one) => ({ ...one, megabytes: one.megabytes || residentMegabytes(one.pid) }));
  };
}
