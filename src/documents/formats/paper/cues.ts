/** Wordings, mostly English, that hint at what a line is for. Numbering, marks and keys count for more. */

const TASKS =
  'analy[sz]e|apply|argue|assess|calculate|classify|comment|compare|complete|compute|consider|construct|contrast|convert|' +
  'critici[sz]e|critique|define|demonstrate|derive|describe|design|determine|develop|differentiate|discuss|distinguish|draw|' +
  'estimate|evaluate|examine|explain|express|find|give|hence|identify|illustrate|implement|indicate|interpret|justify|list|' +
  'name|outline|plot|predict|propose|prove|provide|show|simplify|sketch|solve|state|suggest|summari[sz]e|trace|verify|write|answer';
const TASK = new RegExp(
  String.raw`(?:^\p{So}?\uFE0F? ?|[.,:;] )(?:(?:briefly|now|then|critically|clearly) )?(?:${TASKS})\b`,
  'iu',
);

/** A command by its form alone: German "Zeigen Sie", French "Montrez", Russian "Найдите". */
const COMMAND = /(?:^|[.:] )\p{Lu}\p{Ll}{2,}(?:n [Ss]ie|ez|[ийь]те)[ ,:-]/u;

export function setsTaskInEnglish(text: string): boolean {
  return TASK.test(text);
}

export function setsTask(text: string): boolean {
  return setsTaskInEnglish(text) || COMMAND.test(text);
}

export function isPrompt(text: string): boolean {
  return /[?？](?:\s|$)/.test(text) || setsTask(text);
}

export function invitesChoice(text: string): boolean {
  return (
    /(?:^|[.,:?] )(?:\w+ )?which\b|\bwhich (?:one|of)\b|\b(?:choose|select|pick|tick|circle|true or false|best|except)\b/i.test(
      text,
    ) && !/\b(?:for|of|to) each\b|\beach (?:of|statement)\b/i.test(text)
  );
}

export function speaksOfEach(text: string): boolean {
  return (
    (text.includes('?') ? /\b(?:for|in) each\b|\beach of\b/i : /\beach\b|following (?:terms|questions)/i).test(text) ||
    (!invitesChoice(text) && setsTask(text) && /\bthe following\b|\bthese\b|:$/i.test(text))
  );
}

/** "True or false", with no reason asked for. */
export function asksForTruth(stem: string): boolean {
  return (
    /\btrue ?(?:or|\/) ?false\b/i.test(stem) &&
    !/(?<!no need to )\b(?:justif|explain|why|prove|reason|correct)/i.test(stem)
  );
}

export function invitesSeveral(text: string): boolean {
  return /\ball that apply\b|\b(?:select|choose|tick) (?:all|two|three)\b/i.test(text);
}

export function isBonus(text: string): boolean {
  return /bonus|extra credit/i.test(text);
}

export function headsInstructions(text: string): boolean {
  return /^\W{0,4}(?:\w+ ){0,2}(?:instructions?|directions|rules|regulations|information|advice|notes?|hinweise|consignes|instrucciones)(?: (?:to|for) [\w ]{1,20})?:?$/i.test(
    text,
  );
}

export function isInstruction(text: string): boolean {
  return (
    !text.includes('?') &&
    /\b(?:(?:answer|attempt) (?:all|any|only|each|\w+ (?:\w+ )?questions)|(?:this|the) (?:exam(?:ination)?|paper|test|quiz)\b|calculators?|phones?|(?:open|closed)[- ]book|booklets?|answer (?:book|sheet)|your (?:name|student|id|answers|working)|(?:time|minutes|hours?) (?:allowed|to)|you have \d|not (?:permitted|allowed)|do not|invigilator|(?:all|each) questions?|marks are|in (?:pen|ink|pencil)|legibl|show (?:all )?(?:of )?(?:your )?work|duration)/i.test(
      text,
    )
  );
}

/** The "B" of "Section B: Essays". */
export function sectionToken(text: string): string | undefined {
  const match =
    /^(?:section|part|teil|partie|parte|sección|sezione|deel|часть)(?::| ([A-H]|[IVX]{1,4}|\d{1,2}|one|two|three|four)\b(?!\)))/i.exec(
      text,
    );
  // A row of the contents ends in its page or its marks.
  if (!match || text.length > 120 || /(?:\t|\. ?\. ?\. ?)\d+$/.test(text)) return undefined;
  // "Section A is worth 20 marks" is an instruction.
  return match[1] && /^ (?:\p{Ll}|\(?\d+ marks\)? \p{Ll})/u.test(text.slice(match[0].length))
    ? undefined
    : (match[1] ?? '').toUpperCase();
}

/** How many questions share the passage that this line opens: "Questions 4–6 refer to…". */
export function sharedByCount(text: string): number {
  const range =
    /^(?:[\w ,]{0,70} (?:for|answers?|answering|in|to) )?questions (\d+) ?(?:[-–—]|to|and|through|&) ?(\d+)/i.exec(
      text,
    );
  if (range) return Number(range[2]) - Number(range[1]) + 1;
  const next = /^[\w ,]{0,70}\b(?:next|following) (two|three|four|five) questions/i.exec(text)?.[1];
  return next ? ['two', 'three', 'four', 'five'].indexOf(next.toLowerCase()) + 2 : 0;
}

export function headsAnswerList(text: string): boolean {
  return /^(?:[\w ]{1,40}[-–—:] )?(?:(?:(?:correct|model|sample|suggested|worked|multiple[- ]choice|mcq|quiz|exam|test) )?(?:answers|solutions|answer (?:key|list)|key)|mark(?:ing)? (?:guide|scheme|key)|memo(?:randum)?|lösungen|antworten|réponses|corrigé|respuestas|soluciones|risposte|gabarito|antwoorden|ответы|答案)(?: (?:to|for|and) [\w ]{1,30}| ?[-–—(][\w ,)]{1,40})? ?[:：]?$/i.test(
    text,
  );
}

export function headsAppendix(text: string): boolean {
  return /^(?:appendix(?: \w)?(?:[:–—-].{1,60})?|(?:useful |list of )?formula[es]?(?: sheet)?|(?:data|reference|equation) sheet)$/i.test(
    text,
  );
}

/** The 60 of "Total: 60 marks". */
export function statedTotal(text: string): number | undefined {
  const match =
    /\b(?:total|maximum|out of|gesamt|insgesamt)[\p{L} ]{0,24}[:=]? ?(\d{2,3}) (?:marks|points|pts|punkte)|\b(?:total|maximum|max\.?|full) (?:marks|points|score)[\p{L} ]{0,12}[:=]? ?(\d{2,3})\b|\b(\d{2,3}) (?:(?:marks|points) (?:in )?total|total (?:marks|points))/iu.exec(
      text,
    );
  return match ? Number(match.slice(1).find(Boolean)) : undefined;
}

/** The 20 of "This section is worth 20 marks", or of "[20 marks]" on a line of its own. */
export function sectionTotal(text: string): number | undefined {
  const match =
    /^(?:[[(]|(?:this|the) (?:section|part) \D{1,30})(\d{1,3}) (?:marks|points)(?:[\])]$|\.| in total)/i.exec(text);
  return match ? Number(match[1]) : undefined;
}

/** "Answer any two": there are then more marks on the paper than can be won. */
export function offersChoice(text: string): boolean {
  return /\b(?:any|choose|answer|attempt|best) (?:only )?(?:one|two|three|four|five|\d)\b|\b(?:\d|one|two|three|four|five) (?:out )?of (?:the|these|\d)/i.test(
    text,
  );
}

/** The 5 of "This paper has 5 questions". */
export function statedCount(text: string): number | undefined {
  const match = /\b(?:has|are|of|contains|and|all) (\d{1,3}) (?:questions|problems|exercises)\b/i.exec(text);
  return match ? Number(match[1]) : undefined;
}
