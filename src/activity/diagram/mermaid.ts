import type { Box, Diagram, EdgeTone, Frame } from './geometry';

const ARROWS: Record<EdgeTone, string> = { main: '==>', side: '-->', link: '-.-', failure: '-.->', blocked: '-.->' };

const nodeId = (id: string): string => id.replace(/\W/g, '');

/** Mermaid reads markup and Markdown in labels, so all punctuation that could start either goes in as an entity. */
const plain = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/[^\p{L}\p{N} .,/-]/gu, (character) => `#${character.codePointAt(0)};`);

/** The diagram as a Mermaid flowchart. `hooksOf` gives the names to list under an event. */
export function toMermaid(diagram: Diagram, hooksOf: (event: string) => string[]): string {
  const node = ({ id, kind }: Box): string =>
    kind === 'step'
      ? `${nodeId(id)}(["${plain(id)}"])`
      : `${nodeId(id)}["${[id, ...hooksOf(id)].map(plain).join('<br/>')}"]`;
  const subgraph = ([frame, ...inner]: Frame[]): string[] => {
    if (!frame) return [];
    const content = [...diagram.boxes.filter((box) => box.frame === frame.id).map(node), ...subgraph(inner)];
    return [`subgraph ${frame.id} ["${frame.label}"]`, ...content.map(indent), 'end'];
  };
  const edges = diagram.edges.map(({ from, to, tone, label }) => {
    const text = label?.text ?? diagram.boxes.find(({ id }) => id === to)?.caption?.text;
    return `${nodeId(from)} ${ARROWS[tone]}${text ? `|"${plain(text)}"|` : ''} ${nodeId(to)}`;
  });
  const lines = [
    ...subgraph(diagram.frames.filter(({ id }) => id !== 'anytime')),
    ...subgraph(diagram.frames.filter(({ id }) => id === 'anytime')),
    ...edges,
  ];
  return ['flowchart TD', ...lines.map(indent), ''].join('\n');
}

const indent = (line: string): string => `  ${line}`;
