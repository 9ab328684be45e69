// Defaults that stand in code blocks: in a comment beside an option, or in a command's help text.
import type { Surroundings } from '../../codebase.js';
import type { Page } from '../../page/page.js';
import { parseLiteral } from '../../settings/literals.js';
import { ROLES, type Value } from '../../settings/setting.js';
import type { StaleReference } from '../outcome.js';
import { describeSetting, settingsNamed, strengthOf } from './candidates.js';
import { valuesAgree } from './compare.js';

const VALUE = String.raw`(?<value>-?\d+(?:\.\d+)?|true|false|'[^'\n]{0,100}'|"[^"\n]{0,100}")`;
const ENTRY = String.raw`^[ \t]*["']?(?<name>\w+)["']? ?[:=] ?`;
/** A unit or a condition after the value would change what it says. */
const SAID = String.raw`\bdefault(?:s to| is|:| =)? \x60?${VALUE}\x60?(?=[)\]]|\.?[ \t\r]*$)`;
const FORMS = [
  String.raw`${ENTRY}${VALUE},?[ \t]*(?://|#) ?\(?(?:the )?default(?: value)?\)?\.?[ \t\r]*$`,
  String.raw`${ENTRY}.{1,100}?(?://|#).{0,200}?${SAID}`,
  String.raw`^[ \t]*(?:-\w[,/]? ?)?--(?<name>[\w-]+)(?:.|\n(?=[ \t]{4,}[^\s-])){0,400}?${SAID}`,
].map((form) => new RegExp(form, 'dgim'));

/** A block says nothing of whose option it shows, so the name must have no other value anywhere, and even so it is a guess. */
export async function wrongListedDefaults(page: Page, project: Surroundings): Promise<StaleReference[]> {
  const stale: StaleReference[] = [];
  for (const { kind, span, text } of page.document.mentions) {
    if (kind !== 'code-block' || !/default/i.test(text) || !page.isAboutNowAt(span.start)) continue;
    const source = page.document.text.slice(span.start, span.end);
    for (const { groups, indices } of FORMS.flatMap((form) => [...source.matchAll(form)])) {
      await project.pause();
      const [start, end] = indices!.groups!.value!;
      const found = await disagreement(groups!.name!, parseLiteral(groups!.value!), project);
      if (found) stale.push({ ...found, span: { start: span.start + start, end: span.start + end } });
    }
  }
  return stale;
}

async function disagreement(
  name: string,
  stated: Value,
  project: Surroundings,
): Promise<Omit<StaleReference, 'span'> | null> {
  const settings = (await settingsNamed(name, [], project)).filter(
    (setting) => strengthOf(setting) >= ROLES.indexOf('initial'),
  );
  const best = settings.find(
    (setting) => setting.role === 'default' && valuesAgree(stated, setting) === false,
  );
  // A flag may count in seconds what the code keeps in milliseconds.
  const isScaled =
    stated.kind === 'number' && best?.value.kind === 'number' && best.value.amount === 1000 * stated.amount;
  if (!best || isScaled || settings.some((setting) => valuesAgree(stated, setting))) return null;
  return {
    message: describeSetting(best),
    related: { file: best.file, span: best.span },
    isGuess: true,
    isWrongValue: true,
  };
}
