/** The one function that the editor gives a webview. */
declare function acquireVsCodeApi<State, Message>(): {
  postMessage(message: Message): void;
  getState(): State | undefined;
  setState(state: State): void;
};
