import { wait, type Process } from '../process';
import type { Place } from '../source';
import { library, NOTHING, unknown, type LibraryValue, type Value } from '../values';

interface Task {
  /** Seconds from the start. */
  due: number;
  run(): void;
  at: Place;
  handle: Value;
}

/** Callbacks and timers, in the order that Node would run them. */
export class EventLoop {
  private tasks: Task[] = [];
  private now = 0;

  constructor(private readonly process: Process) {}

  schedule(run: () => void, seconds: number, at: Place): Value {
    const handle = unknown();
    this.tasks.push({ due: this.now + (seconds || 0), run, at, handle });
    this.tasks.sort((a, b) => a.due - b.due);
    return library('timer', handle);
  }

  cancel([handle]: Value[] = []): Value {
    this.tasks = this.tasks.filter((task) => task.handle !== handle);
    return NOTHING;
  }

  /** A promise holds its result, once it has one. */
  awaited(value: Value): Value {
    if (value.kind !== 'library' || value.name !== 'promise') return value;
    this.drain(value);
    return value.held?.[0] ?? unknown();
  }

  drain(until?: LibraryValue): void {
    while (!until?.held?.length) {
      const task = this.tasks.shift();
      if (!task) return;
      this.process.path.step(task.at);
      // Code that was not read may have cancelled the timer.
      if (!this.process.path.circumstances.isOpaque) wait(this.process, task.due - this.now, task.at);
      this.now = Math.max(this.now, task.due);
      task.run();
    }
  }
}
