/**
 * What a command leaves in the sentence, and what each of its braced arguments is:
 * `t` text, `d` dropped, `l` a link target, `e` a file that is drawn in, `c` inline code, `k` citation keys, `r` a label. Arguments in square brackets are always dropped.
 */
export interface Command {
  readonly effect: 'inline' | 'gap' | 'authors' | 'block' | 'aside';
  readonly args: string;
}

const TABLE: [Command['effect'], string, string][] = [
  [
    'inline',
    't',
    'emph textbf textit textsl textsc textsf textrm textup textmd textnormal text underline uline mbox makebox fbox framebox hbox hyperref textsubscript MakeUppercase MakeLowercase hl added num ac acs acl acp acf gls Gls glspl Glspl acrshort acrlong',
  ],
  [
    'inline',
    'dt',
    'textcolor colorbox foreignlanguage raisebox scalebox rotatebox parbox hyperlink hypertarget',
  ],
  ['inline', 'ddt', 'multicolumn multirow resizebox fcolorbox'],
  ['inline', 'td', 'texorpdfstring replaced'],
  ['inline', 'lt', 'href'],
  ['inline', 'c', 'texttt code path file cmd'],
  ['inline', 'e', 'includegraphics'],
  [
    'inline',
    'k',
    'cite Cite citep Citep citealp citeyearpar autocite Autocite parencite Parencite footcite footfullcite smartcite supercite',
  ],
  ['authors', 'k', 'citet Citet citealt textcite Textcite citeauthor Citeauthor'],
  ['inline', 'r', 'ref eqref pageref autoref cref Cref vref nameref'],
  [
    'inline',
    'd',
    'nocite label index glossary todo sout deleted vspace hspace phantom hphantom vphantom color cellcolor rowcolor cline pagestyle thispagestyle pagenumbering selectlanguage linespread stepcounter refstepcounter enlargethispage',
  ],
  ['inline', 'dd', 'setlength addtolength setcounter addtocounter fontsize rule markboth'],
  [
    'inline',
    '',
    'noindent indent centering raggedright raggedleft bf it em rm sf tt sc sl bfseries itshape scshape ttfamily rmfamily sffamily normalfont selectfont tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge protect relax xspace footnotemark hline toprule midrule bottomrule cmidrule addlinespace endhead endfirsthead endfoot endlastfoot nobreak allowbreak sloppy pause qed qedhere unskip ignorespaces leavevmode fi else',
  ],
  ['gap', 'd', 'citeyear ensuremath'],
  ['gap', 'l', 'url nolinkurl'],
  [
    'block',
    '',
    'par maketitle tableofcontents listoffigures listoftables printbibliography printindex newpage clearpage cleardoublepage pagebreak appendix frontmatter mainmatter backmatter smallskip medskip bigskip vfill titlepage makeatletter makeatother',
  ],
  [
    'block',
    'd',
    'documentclass usepackage RequirePackage bibliography bibliographystyle addbibresource author date institute affiliation address email keywords hypersetup lstset tikzset usetikzlibrary graphicspath geometry captionsetup theoremstyle',
  ],
  ['block', 'e', 'input include subfile lstinputlisting verbatiminput'],
  [
    'block',
    'dd',
    'newcommand renewcommand providecommand DeclareRobustCommand DeclareMathOperator newtheorem inputminted newglossaryentry',
  ],
  [
    'block',
    'ddd',
    'newenvironment renewenvironment NewDocumentCommand definecolor addcontentsline newacronym',
  ],
  ['block', 't', 'abstract'],
  ['aside', 't', 'footnote footnotetext endnote marginpar sidenote thanks caption subcaption'],
  ['aside', 'dt', 'captionof'],
];

export const COMMANDS = new Map<string, Command>(
  TABLE.flatMap(([effect, args, names]) => names.split(' ').map((name) => [name, { effect, args }] as const)),
);

export const HEADINGS =
  'title part chapter section subsection subsubsection frametitle paragraph subparagraph'.split(' ');

/** Commands and ligatures that read as text. */
export const SYMBOLS = new Map(
  Object.entries({
    '---': '—',
    '--': '–',
    '``': '“',
    "''": '”',
    '`': '‘',
    '~': ' ',
    '\\ ': ' ',
    '\\\n': ' ',
    '\\,': ' ',
    '\\;': ' ',
    '\\:': ' ',
    '\\!': '',
    '\\-': '',
    '\\/': '',
    '\\@': '',
    '\\%': '%',
    '\\&': '&',
    '\\$': '$',
    '\\#': '#',
    '\\_': '_',
    '\\{': '{',
    '\\}': '}',
    '\\quad': ' ',
    '\\qquad': ' ',
    '\\hfill': ' ',
    '\\newline': ' ',
    '\\linebreak': ' ',
    '\\space': ' ',
    '\\LaTeX': 'LaTeX',
    '\\LaTeXe': 'LaTeX2e',
    '\\TeX': 'TeX',
    '\\BibTeX': 'BibTeX',
    '\\dots': '…',
    '\\ldots': '…',
    '\\textellipsis': '…',
    '\\textendash': '–',
    '\\textemdash': '—',
    '\\slash': '/',
    '\\ss': 'ß',
    '\\o': 'ø',
    '\\O': 'Ø',
    '\\ae': 'æ',
    '\\AE': 'Æ',
    '\\oe': 'œ',
    '\\OE': 'Œ',
    '\\aa': 'å',
    '\\AA': 'Å',
    '\\l': 'ł',
    '\\L': 'Ł',
    '\\S': '§',
    '\\P': '¶',
    '\\pounds': '£',
    '\\euro': '€',
    '\\texteuro': '€',
    '\\copyright': '©',
    '\\textregistered': '®',
    '\\texttrademark': '™',
    '\\textdegree': '°',
    '\\degree': '°',
    '\\celsius': '°C',
    '\\textbackslash': '\\',
    '\\textasciitilde': '~',
    '\\textless': '<',
    '\\textgreater': '>',
    '\\eg': 'e.g.',
    '\\ie': 'i.e.',
    '\\etal': 'et al.',
    '\\etc': 'etc.',
  }),
);

/** The combining mark of each accent command. */
export const ACCENTS: Readonly<Record<string, string>> = {
  "'": '\u0301',
  '`': '\u0300',
  '^': '\u0302',
  '"': '\u0308',
  '~': '\u0303',
  '=': '\u0304',
  '.': '\u0307',
  c: '\u0327',
  v: '\u030C',
  u: '\u0306',
  H: '\u030B',
  r: '\u030A',
  k: '\u0328',
};

/** siunitx's names for prefixes and units. */
export const UNITS = new Map(
  Object.entries({
    nano: 'n',
    micro: 'µ',
    milli: 'm',
    centi: 'c',
    kilo: 'k',
    mega: 'M',
    giga: 'G',
    tera: 'T',
    metre: 'm',
    meter: 'm',
    gram: 'g',
    kilogram: 'kg',
    second: 's',
    minute: 'min',
    hour: 'h',
    litre: 'L',
    liter: 'L',
    kelvin: 'K',
    celsius: '°C',
    degreeCelsius: '°C',
    degree: '°',
    hertz: 'Hz',
    watt: 'W',
    volt: 'V',
    joule: 'J',
    newton: 'N',
    pascal: 'Pa',
    byte: 'B',
    percent: '%',
    per: '/',
    squared: '²',
    cubed: '³',
  }),
);

export const VERBATIM =
  /^(verbatim|Verbatim|lstlisting|minted|alltt|comment|filecontents|pycode|luacode)\*?$/;
export const MATHS =
  /^(equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|dmath|IEEEeqnarray)\*?$/;
export const UNREAD =
  /^(tikzpicture|tikzcd|picture|pspicture|axis|forest|algorithmic|algorithm2e|thebibliography|CCSXML)$/;
export const TABULAR = /^(tabular[xy*]?|longtable|tblr|supertabular)$/;
export const WITHOUT_ARGUMENTS =
  /^(document|abstract|quote|quotation|verse|center|flush\w+|theorem|lemma|proof|definition|remark)$/;
