import { readFacts } from '../../workspace/facts/read.js';
import { Pipeline } from '../../workspace/pipeline.js';
import { plainJson, plainText } from '../../presentation/plain-text.js';
import { reportToText } from '../../presentation/text.js';
import { percent } from '../../presentation/wording.js';
import { type Choice, choose } from '../../reasoning/choose.js';
import type { Report } from '../../reasoning/report/report.js';
import type { ChooseCommandOptions } from './options.js';
import { openEngine } from '../engine.js';
import { EXIT } from '../exit.js';

export async function run(
  question: string,
  answers: string[],
  options: ChooseCommandOptions,
  signal: AbortSignal,
): Promise<number> {
  const facts = await readFacts(process.cwd());
  const engine = await openEngine(options);
  const pipeline = new Pipeline(engine, { check: { method: options.method }, facts });
  const check = (text: string): Promise<Report> => pipeline.check({ text }, signal);
  const choice = await choose(question, answers, engine.models.language, check, signal).finally(
    engine.dispose,
  );
  console.log(options.format === 'json' ? plainJson(choice) : choiceToText(choice));
  return EXIT.clean;
}

function choiceToText({ question, answer, alternatives }: Choice): string {
  const ranked = alternatives.toSorted((a, b) => b.probability - a.probability);
  const lines = [
    question,
    answer === null ? 'Unclear: no answer is firmly ahead.' : `Answer: ${answer}`,
    ...ranked.map(({ text, probability }) => `${percent(probability).padStart(6)}  ${text}`),
  ];
  return `${lines.map(plainText).join('\n')}\n\nThe likeliest answer, by itself:\n${reportToText(ranked[0]!.report)}`;
}
