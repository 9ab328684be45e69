import { readDocument } from '../../src/documents/read.js';
import { Texts } from '../../src/extension/follow/texts.js';
import { Intake } from '../../src/extension/review/results/intake.js';
import { Results } from '../../src/extension/review/results/results.js';

/** A disk, an editor's unsaved copies over it, and what one window makes of both. */
export class Desk {
  readonly disk = new Map<string, string>();
  readonly unsaved = new Map<string, string>();
  texts!: Texts;
  results!: Results;
  private clock = Date.now() + 1e6;

  constructor(files: Record<string, string> = {}) {
    for (const [path, text] of Object.entries(files)) this.disk.set(path, text);
    this.reload();
  }

  reload() {
    this.texts = new Texts({
      load: async (path) => {
        const text = this.unsaved.get(path) ?? this.disk.get(path);
        if (text === undefined) throw new Error('It is gone.');
        return { text };
      },
      parse: (path, { text }) => readDocument(path, text),
    });
    this.results = new Results(this.texts, () => undefined);
  }

  type(path: string, text: string) {
    this.unsaved.set(path, text);
    this.texts.noteChange(path);
  }

  write(path: string, text: string) {
    this.disk.set(path, text);
    this.texts.noteChange(path);
  }

  close(path: string, { save }: { save: boolean }) {
    if (save && this.unsaved.has(path)) this.disk.set(path, this.unsaved.get(path)!);
    this.unsaved.delete(path);
    this.texts.doubt(path);
  }

  outset() {
    return { texts: this.texts, startedAt: ++this.clock };
  }

  /** `judge` gives a sentence's report and findings, or nothing for one that the review has not reached. */
  async review(path: string, judge, stage: 'finished' | 'cancelled' = 'finished') {
    const version = await this.texts.read(path);
    const judged = version.document.sentences.map((sentence) => {
      const range = version.positions.rangeOf(sentence.span);
      const { report, findings = [] } = judge(sentence, version) ?? {};
      return {
        sentence: { text: sentence.text, range, reports: report ? [report] : [] },
        findings: findings.map((finding) => ({
          severity: 'error',
          range,
          message: '',
          related: [],
          ...finding,
        })),
      };
    });
    const review = {
      path,
      notices: [],
      sentences: judged.map(({ sentence }) => sentence),
      findings: judged.flatMap(({ findings }) => findings),
    };
    await this.results.accept(new Intake(version, this.outset()), review, stage);
  }
}
