// Follows values through a script without running it: imports, aliases, constants, and the script's own functions.
import { childOf, FUNCTIONS, splitAt, type Syntax } from './syntax.ts';
import { eitherOf, isKnown, joined, moduleNamed, type Invocation, type Value } from './value.ts';

/** What the code does to the world. */
export interface Effects {
  call(invocation: Invocation): Value;
  member(object: Value, key: Value, offset: number): Value | undefined;
  /** A value is given a name, as a variable or a field. */
  named(name: string, value: Value): void;
}

interface Scope {
  values: Map<string, Value>;
  outer?: Scope;
}

const DEEPEST_CALL = 5;
const MOST_ITEMS = 100;
const NAMES = ['VariableName', 'VariableDefinition', 'PropertyDefinition', 'PropertyName'];
/** These add nothing to a name. */
const TRANSPARENT = /^(window|globalThis|global|builtins|__builtins__)\.|\.(default|promises)$/;

export function evaluate(source: string, top: Syntax, functions: Syntax[], effects: Effects): void {
  const root: Scope = { values: new Map() };
  const sourceOf = (node?: Syntax) => (node ? source.slice(node.from, node.to) : '');
  const nameOf = (node: Syntax) =>
    /^(Arrow|Lambda)/.test(node.type) ? '' : sourceOf(childOf(node, ...NAMES));
  const byName = new Map(functions.map((node) => [nameOf(node), node]));
  const [homes, results, running] = [new Map<Syntax, Scope>(), new Map<Syntax, Value>(), new Set<Syntax>()];
  const starred: string[] = [];
  /** A function is read again for other arguments only while this lasts, so the work grows linearly. */
  let steps = source.length + 2000;
  let scope = root;

  function lookUp(name: string): Value {
    for (let at: Scope | undefined = scope; at; at = at.outer) {
      const value = at.values.get(name);
      if (value) return value;
    }
    const definition = byName.get(name);
    return definition ? { definition } : { origin: name, label: name };
  }

  function bind(target: Syntax | undefined, value: Value): void {
    if (target?.type === 'ObjectPattern') {
      for (const property of target.children) {
        const [[key, inner = key] = [], [fallback] = []] = splitAt(
          property.children.filter(({ type }) => type !== ':'),
          'Equals',
        );
        const part = key && memberOf(value, { text: sourceOf(key).replace(/["']/g, '') }, key.from);
        if (part) bind(inner, eitherOf([part, valueOf(fallback)]));
      }
    } else if (target && (NAMES.includes(target.type) || target.type === 'MemberExpression')) {
      const name = sourceOf(target);
      const { values } = /^(self|this|cls)\./.test(name) ? root : scope;
      effects.named(name, value);
      // Another branch may have set it, so what is known is not forgotten.
      if (isKnown(value) || !values.has(name))
        values.set(name, { ...value, label: name.replace(/\W/g, '_') });
    } else for (const inner of target?.children ?? []) bind(inner, { payload: value.payload });
  }

  function memberOf(object: Value, key: Value, offset: number): Value {
    const known = effects.member(object, key, offset) ?? object.fields?.get(key.text ?? '');
    if (known) return known;
    const parts = key.text === undefined ? (object.items ?? [...(object.fields?.values() ?? [])]) : [];
    if (parts.length > 0) return { ...eitherOf(parts), choices: parts };
    const origin =
      object.origin && key.text && `${object.origin}.${key.text}`.replace(TRANSPARENT, '').slice(0, 200);
    return { origin, payload: object.payload, address: object.address };
  }

  function keyOf({ children: [, key] }: Syntax): Value {
    if (key?.type === 'PropertyName' || key?.type === 'PrivatePropertyName') return { text: sourceOf(key) };
    return valueOf(key);
  }

  function stringOf(node: Syntax): Value {
    const [opener = '', quote = ''] =
      /^[a-z]{0,2}("""|'''|["'`])/i.exec(source.slice(node.from, node.from + 5)) ?? [];
    const at = node.from + opener.length;
    const literal = (from: number, to: number): Value => ({
      text: source
        .slice(from, Math.min(to, from + 4000))
        .replace(/\\([\\"'/n])/g, (_, mark: string) => (mark === 'n' ? '\n' : mark)),
      at,
    });
    const parts: Value[] = [];
    let from = at;
    for (const child of node.children.filter(({ type }) => type !== 'Escape')) {
      parts.push(literal(from, child.from), valueOf(child.children[0]));
      from = child.to;
    }
    const last = literal(from, node.to - quote.length);
    return parts.length === 0 ? last : joined([...parts, last]);
  }

  /** The values between commas. Those with a key go to `named`. */
  function listOf({ children }: Syntax, named = new Map<string, Value>()): Value[] {
    return splitAt(children, ',').flatMap((run) => {
      const parts = run[0]?.type === 'Property' ? run[0].children : run;
      const [first, second, third] = parts;
      if (
        first &&
        (second?.type === ':' ||
          second?.type === 'AssignOp' ||
          (first.type === 'PropertyDefinition' && !second))
      ) {
        const key = NAMES.includes(first.type) ? sourceOf(first) : (valueOf(first).text ?? '');
        const value = third ? valueOf(third) : lookUp(key);
        effects.named(key, value);
        named.set(key, value);
        return [];
      }
      if (!first) return [];
      const value = parts.length === 1 ? valueOf(first) : loopOf(parts);
      return /^(\*|Spread)$/.test(first.type) ? (valueOf(second).items ?? [{}]) : [value];
    });
  }

  /** Binds the variables of a `for` or `with` before it reads the rest, wherever they stand. */
  function loopOf(nodes: Syntax[]): Value {
    let rest = nodes;
    for (let at = 1; at < nodes.length - 1; at++) {
      const type = nodes[at]?.type;
      if (type !== 'in' && type !== 'of' && type !== 'as') continue;
      const [left, right] = [nodes[at - 1], nodes[at + 1]];
      const value = valueOf(type === 'as' ? left : right);
      if (type === 'as') bind(right, value);
      else bind(left, memberOf({ ...value, origin: undefined }, {}, at));
      rest = rest.filter((node) => node !== left && node !== right);
    }
    let payload: Value['payload'];
    for (const node of rest) payload = valueOf(node).payload ?? payload;
    return { payload };
  }

  function callOf(node: Syntax): Value {
    const [head, list] = node.children;
    const callee = head?.type === 'InstantiationExpression' ? head.children[0] : head;
    if (!callee) return {};
    const isMethod = callee.type === 'MemberExpression';
    const [receiver, key] = isMethod ? [valueOf(callee.children[0]), keyOf(callee)] : [{}, {}];
    const target = isMethod
      ? (root.values.get(sourceOf(callee)) ?? memberOf(receiver, key, node.from))
      : valueOf(callee);
    const named = new Map<string, Value>();
    const args = list?.type === 'ArgList' ? listOf(list, named) : [valueOf(list)];
    const own = target.definition ?? (isMethod && !receiver.origin ? byName.get(key.text ?? ' ') : undefined);
    if (own) return invoke(own, args, named);
    const [callback] = args;
    if (key.text === 'then' && callback?.definition) return invoke(callback.definition, [receiver]);
    if (receiver.items && receiver.items.length < MOST_ITEMS && /^(append|push|extend)$/.test(key.text ?? ''))
      receiver.items.push(...(callback?.items ?? args).slice(0, MOST_ITEMS));
    for (const { fields = [] } of args) for (const [name, value] of fields) named.set(name, value);
    const invocation = { name: target.origin ?? `?.${key.text}`, receiver, args, named, offset: node.from };
    if (key.text === 'then' && callback?.origin)
      return effects.call({ ...invocation, name: callback.origin, args: [receiver] });
    if (!isMethod && target.origin === sourceOf(callee))
      for (const module of starred) effects.call({ ...invocation, name: `${module}.${target.origin}` });
    return effects.call(invocation);
  }

  function invoke(definition: Syntax, args: Value[] = [], named = new Map<string, Value>()): Value {
    const known = results.get(definition);
    if (known && (steps < 0 || ![...args, ...named.values()].some(isKnown))) return known;
    if (running.has(definition) || running.size === DEEPEST_CALL) return {};
    const outer = scope;
    scope = { values: new Map([['return', {}]]), outer: homes.get(definition) ?? root };
    running.add(definition);
    const left = [...args];
    for (const run of splitAt(childOf(definition, 'ParamList')?.children ?? [], ',')) {
      const [target = [], [fallback] = []] = splitAt(run, 'AssignOp', 'Equals');
      const parameter = target.find(({ type }) => NAMES.includes(type) || type.endsWith('Pattern'));
      const name = sourceOf(parameter);
      if (name === 'self' || name === 'cls') bind(parameter, {});
      else if (/^(\*|Spread)$/.test(target[0]?.type ?? '')) bind(parameter, { items: left.splice(0) });
      else bind(parameter, eitherOf([named.get(name) ?? left.shift() ?? {}, valueOf(fallback)]));
    }
    const body = definition.children.at(-1);
    const value = valueOf(body);
    const result = body?.type === 'Body' || body?.type === 'Block' ? lookUp('return') : value;
    running.delete(definition);
    scope = outer;
    results.set(definition, result);
    return result;
  }

  function readImport({ type, children }: Syntax): void {
    const written = (nodes: Syntax[]) => source.slice(nodes[0]?.from ?? 0, nodes.at(-1)?.to ?? 0);
    const isPython = type === 'ImportStatement';
    const [before = [], after = []] = splitAt(children.slice(1), isPython ? 'import' : 'from');
    const isFrom = after.length > 0;
    const [names, place] = isPython && isFrom ? [after, before] : [before, after];
    const module = moduleNamed(written(place).replace(/["']/g, ''));
    if (names[0]?.type === 'String')
      return void effects.call({
        name: moduleNamed(valueOf(names[0]).text ?? '').origin ?? '',
        receiver: {},
        args: [],
        named: new Map(),
        offset: names[0].from,
      });
    const group = names.find(({ type }) => type === 'ImportGroup');
    for (const nodes of [names.filter((node) => node !== group), group?.children ?? []]) {
      for (const [name = [], [alias] = []] of splitAt(nodes, ',').map((run) => splitAt(run, 'as'))) {
        if (name[0]?.type === '*' && starred.length < 10) starred.push(module.origin ?? '');
        const isMember = isPython ? isFrom : nodes === group?.children;
        const value = isMember
          ? memberOf(module, { text: sourceOf(name.at(-1)) }, name[0]?.from ?? 0)
          : isFrom
            ? module
            : moduleNamed(written(alias ? name : name.slice(0, 1)));
        bind(alias ?? (isMember ? name.at(-1) : name[0]), value);
      }
    }
  }

  function operationOf({ children }: Syntax): Value {
    const [left, operator, right] = [valueOf(children[0]), sourceOf(children[1]), valueOf(children.at(-1))];
    if (/^(or|\|\||\?\?)$/.test(operator)) return eitherOf([left, right]);
    if (operator === '/') return joined([left, right], '/');
    if (operator.startsWith('+') && left.items)
      return { items: [...left.items, ...(right.items ?? [{}])].slice(0, MOST_ITEMS) };
    if (operator.startsWith('+')) return joined([left, right]);
    if (operator === '%' && left.text)
      return {
        ...left,
        text: left.text.replace('%s', () => (right.items?.[0] ?? right).text ?? '${_}').slice(0, 4000),
      };
    return /^(as|satisfies)$/.test(operator) ? left : {};
  }

  function valueOf(node: Syntax | undefined): Value {
    if (!node) return {};
    steps--;
    const { type, children } = node;
    if (FUNCTIONS.has(type)) {
      homes.set(node, scope);
      return { definition: node };
    }
    switch (type) {
      case 'VariableName':
        return lookUp(sourceOf(node));
      case 'ImportMeta':
        return { origin: 'import.meta' };
      case 'String':
      case 'FormatString':
      case 'TemplateString':
        return stringOf(node);
      case 'ContinuedString':
        return joined(children.map(valueOf));
      case 'MemberExpression': {
        const name = node.to - node.from < 100 ? sourceOf(node) : '';
        const key = children[1]?.type === 'Subscript' ? valueOf(children[1]) : keyOf(node);
        return (
          scope.values.get(name) ?? root.values.get(name) ?? memberOf(valueOf(children[0]), key, node.from)
        );
      }
      case 'CallExpression':
      case 'NewExpression':
      case 'TaggedTemplateExpression':
        return callOf(node);
      case 'DynamicImport':
        return effects.call({
          name: 'import',
          receiver: {},
          args: [valueOf(children[1])],
          named: new Map(),
          offset: node.from,
        });
      case 'ArrayExpression':
      case 'TupleExpression':
      case 'SetExpression':
        return { items: listOf(node) };
      case 'ObjectExpression':
      case 'DictionaryExpression': {
        const fields = new Map<string, Value>();
        listOf(node, fields);
        return { fields };
      }
      case 'BinaryExpression':
        return operationOf(node);
      case 'ConditionalExpression':
        return eitherOf(children.map(valueOf).filter((_, at) => at !== (children[1]?.type === 'if' ? 2 : 0)));
      case 'UpdateStatement':
        bind(children[0], operationOf(node));
        return {};
      case 'AssignStatement':
      case 'AssignmentExpression':
      case 'NamedExpression':
      case 'VariableDeclaration':
      case 'PropertyDeclaration':
        return assignmentsOf(node);
      case 'ImportStatement':
      case 'ImportDeclaration':
        readImport(node);
        return {};
      case 'ReturnStatement':
        scope.values.set(
          'return',
          eitherOf([scope.values.get('return') ?? {}, loneValueOf(children.slice(1))]),
        );
        return {};
      case 'DeleteStatement':
        return {};
      case 'UnaryExpression':
        return children[0]?.type === 'delete' ? {} : { payload: valueOf(children[1]).payload };
      case 'AwaitExpression':
      case 'ParenthesizedExpression':
      case 'PostfixExpression':
      case 'Subscript':
        return loneValueOf(children.filter(({ type }) => type !== 'LogicOp'));
      default:
        return children.length === 0 ? {} : loopOf(children);
    }
  }

  const loneValueOf = (nodes: Syntax[]) => (nodes.length === 1 ? valueOf(nodes[0]) : loopOf(nodes));

  function assignmentsOf(node: Syntax): Value {
    let value: Value = {};
    if (node.children[1]?.type === 'UpdateOp') bind(node.children[0], operationOf(node));
    else
      for (const run of node.type === 'VariableDeclaration' ? splitAt(node.children, ',') : [node.children]) {
        const sides = splitAt(run, 'AssignOp', 'Equals');
        value = sides.length > 1 ? loneValueOf(sides.pop() ?? []) : {};
        for (const target of sides.flat()) bind(target, value);
        if (node.type === 'PropertyDeclaration') root.values.set(`this.${sourceOf(sides[0]?.at(-1))}`, value);
      }
    return value;
  }

  valueOf(top);
  // What nothing called is read last. Constructors set the fields, and callers most often stand below their helpers.
  const isConstructor = (node: Syntax) => /^(__init__|constructor)$/.test(nameOf(node));
  const outermostLast = functions.toSorted((left, right) => right.to - left.to);
  for (const node of [...functions.filter(isConstructor), ...outermostLast])
    if (!results.has(node)) invoke(node);
}
