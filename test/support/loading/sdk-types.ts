import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Shape } from '../../../hosts/model';
import { TOOL_MODULES } from '../paths';

const ts = createRequire(__filename)(join(TOOL_MODULES, 'typescript5'));

/** The types that the pinned SDK publishes, as shapes. */
export function readSdkTypes(): (name: string) => Shape {
  const path = join(TOOL_MODULES, '@anthropic-ai/claude-agent-sdk/sdk.d.ts');
  const file = ts.createSourceFile(path, ts.sys.readFile(path), ts.ScriptTarget.Latest);
  const declarations = file.statements.flatMap((node: any) => node.declarationList?.declarations ?? [node]);

  function named(name: string): Shape {
    const declaration = declarations.find((node: any) => node.name?.text === name);
    return declaration ? shapeOf(declaration.type ?? declaration) : { type: 'any' };
  }

  function objectOf(members: any[]): Shape {
    const properties = members.filter(ts.isPropertySignature);
    const index = members.find(ts.isIndexSignatureDeclaration);
    return {
      type: 'object',
      fields: Object.fromEntries(properties.map((member: any) => [member.name.text, shapeOf(member.type)])),
      required: properties.filter((member: any) => !member.questionToken).map((member: any) => member.name.text),
      others: index && shapeOf(index.type),
    };
  }

  function unionOf(options: Shape[]): Shape {
    const values = options.flatMap((option) => (option.type === 'string' && option.values) || []);
    const others = options.filter((option) => !(option.type === 'string' && option.values));
    if (values.length > 0 && !others.some(({ type }) => type === 'string')) others.push({ type: 'string', values });
    return others.length === 1 ? others[0]! : { type: 'union', options: others };
  }

  function shapeOf(node: any): Shape {
    if (node.members) return objectOf(node.members);
    if (ts.isParenthesizedTypeNode(node) || ts.isTypeOperatorNode(node)) return shapeOf(node.type);
    if (ts.isArrayTypeNode(node)) return { type: 'array', items: shapeOf(node.elementType) };
    if (ts.isTupleTypeNode(node)) return { type: 'array', items: unionOf(node.elements.map(shapeOf)) };
    if (ts.isUnionTypeNode(node)) return unionOf(node.types.map(shapeOf));
    if (ts.isLiteralTypeNode(node) && ts.isStringLiteral(node.literal))
      return { type: 'string', values: [node.literal.text] };
    const keyword = node.getText(file);
    if (keyword === 'string' || keyword === 'number' || keyword === 'boolean' || keyword === 'null')
      return { type: keyword };
    return { type: 'any' };
  }

  return named;
}
