// What a printed text is for, as far as its words tell.

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'imu');

/** How a text asks something of its reader: English, then the requests and imperatives of other languages. */
const ADVICE = anyOf(
  /\b(remind(er)?|remember|warning|please|consider|must|should|make sure|be sure|ensure|don'?t|do not|never|always|avoid|prefer|before (you|committing|finishing)|instead)\b/,
  /(^|[.:!] +)(run|use|update|add|check|fix|review|read|regenerate|rebuild|restart|keep)[ :]/,
  /세요|십시오|해야|권장|잊지/,
  /ください|下さい|ましょう|推奨|忘れず/,
  /(?<![申邀])[请請](?!求)|建[议議]|[记記]得|[务務]必|[别別]忘/,
  /не забуд|пожалуйста|рекоменду|убедитесь|проверьте|запустите/,
  /\b(bitte|vergiss|denk(e|en sie)? daran|veuillez|n'oublie[sz]?|pense[sz]? à|por favor|recuerd[ae]|no olvides?|lembre|não (se )?esqueça|ricorda)(?!\p{L})/u,
);

const OWN_TROUBLE = anyOf(
  /not (found|installed|set|available)|unavailable|missing|is required|please install|\bno (\w+ ){1,3}(given|provided|found)/,
  /invalid|corrupt|pars(e|ing)\b|usage|unable|could ?n|failed to|timed out|unknown|unsupported|skip|\bdebug\b/,
  /, (continuing|ignoring)|falling back|using (the )?default/,
  /설치|찾을 수 없|건너|インストール|見つかりません|スキップ|安[装裝]|找不到|跳[过過]|установ|не найден|instal[ael]/,
);

/** How a line for a log starts: it tells what the hook does or did. */
const PROGRESS =
  /^\P{L}*(\[[^\]]*\]\P{L}*)?(?!warning|found|detected|missing|blocked|deprecated|uncommitted)\p{L}+(ing|ed)\b/iu;
const ALERT = /[⚠🚨❗🟡🔴]|警告|注意|[检檢][测測]到|検出|경고|주의|감지/u;
/** Two or more `name=value` pairs are a record, and no sentence. */
const RECORD = /\w=\S* +\w+=/;
const ALL_IS_WELL = /\b(ok|passed|clean|no issues|allow(ed|ing))\b|[✓✅]/iu;

export const readsAsAdvice = (text: string): boolean => ADVICE.test(text);

/** A text about the hook's own trouble, rather than about the agent's work. */
export const readsAsTrouble = (text: string): boolean => OWN_TROUBLE.test(text);

/** An alert, or an English sentence, that tells neither of progress nor of success. */
export function readsAsObservation(text: string): boolean {
  const isEnglish = (text.match(/[a-z]{2,}/gi) ?? []).length >= 3 && !/[^\P{L}a-zA-Z]/u.test(text);
  return (isEnglish || ALERT.test(text)) && ![PROGRESS, RECORD, ALL_IS_WELL].some((other) => other.test(text));
}
