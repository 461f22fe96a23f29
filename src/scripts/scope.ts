/** Names and their values. A child sees its parent's without a copy, so a subshell or a call costs nothing. */
export class Scope<Held> {
  readonly own = new Map<string, Held>();

  /** With `isSeparate`, changes stay in it, as in another process. */
  constructor(
    private readonly parent?: Scope<Held>,
    private readonly isSeparate = false,
  ) {}

  get(name: string): Held | undefined {
    return this.own.get(name) ?? this.parent?.get(name);
  }

  /** Changes the nearest variable of that name, or else makes a global one. */
  set(name: string, value: Held): void {
    if (this.own.has(name) || this.isSeparate || !this.parent) this.own.set(name, value);
    else this.parent.set(name, value);
  }
}
