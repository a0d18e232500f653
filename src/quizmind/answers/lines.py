"""An answer line as its main answer, accepted forms, prompts and rejections."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from quizmind.answers.directions.alternatives import listed_names, main_names
from quizmind.answers.directions.clauses import Clause, main_and_clauses
from quizmind.answers.directions.conditions import ALWAYS, CONDITION, Condition
from quizmind.answers.directions.quoting import MARKED, between_names
from quizmind.answers.directions.verbs import OTHERWISE
from quizmind.answers.forms import Form, in_parentheses, is_personal_name, own_name
from quizmind.answers.swaps import Swap, everyday_swaps
from quizmind.answers.words.tokens import SMALL_WORDS, content
from quizmind.answers.words.vocabulary import KINDS, PARTICLES, TITLES
from quizmind.text.markup import UNDERLINE, Styled

LONGEST_LINE = 5000  # characters

# These match in lower case only, so that titles like "Things Fall Apart" stay whole.
_ASKING = re.compile(
    r""",? (?:by (?:asking|saying)[^"]{0,40}?|with,? |and ask,? )"(?P<question>[^"]*)"?"""
    r"|,? by asking,? (?P<bare>.*)"
)
_OTHERWISE = re.compile(rf"[,;]? (?:but |and |then ){{0,2}}(prompt|accept){OTHERWISE}")
_IN_PLACE = re.compile(r" (?:in (?:the )?place of|instead of|in lieu of|for(?= \"))(?: either)? ")
_EITHER = re.compile(
    r"(?:either|any|both)(?: or both)?(?: (?:one )?of the)?(?: (?:underlined|bold(?:ed)?))?"
    r"(?: (?:name|part|portion|answer|word|one|half)s?)?\s*(?:$|[,.]|or\b|as well|alone)"
    r"|(?:either )?(?:the )?first (?:name )?or (?:last|sur) ?name"
)
_ANY_OF = re.compile(
    r"\W*(?:(?:name|accept|give) )?(?:any |either )(?P<count>one |two |three |four |[1-4] )?"
    r"(?:of(?: the following)?(?: \w+:)?|from)\b:? ?|\W*(?P<only>two|three) of:? ",
    re.IGNORECASE,
)
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "1": 1, "2": 2, "3": 3, "4": 4}
_ONE_NAME = re.compile(
    r"\W*(?:(?:if|they|give|say|just|only|the|a|his|her) ){0,6}(?:(?P<first>first|given) |last |family |sur)name\b"
)
_PARTIAL = re.compile(
    r"\b(?:partial|incomplete|part of the|(?:just|only) one|either (?:name|part|one|answer|half)"
    r"|either(?: alone)?\W*$|either underlined|one (?:name|part|answer|half))"
)
_WORD_FORMS = re.compile(
    r"word[ -]?forms?|equivalents|forms of the word|(?:grammatical|adjecti\w+|noun|verb) (?:forms|variants)",
    re.IGNORECASE,
)
_SPECIFIC = re.compile(
    r"(?<!less )\b(?:specific|particular)\b|\bany (?:types?|kinds?|sorts?|variet\w+|species)\b"
    r"|^\W*(?:types|kinds|examples) of"
)
_ANYTHING = re.compile(
    r"\b(?:anything|answers?|descriptions?)(?: [\w-]+){0,3}? "
    r"(?:mention|involv|indicat|contain|includ|describ|with\b|about\b)|\bdescriptions? of\b"
)


@dataclass(frozen=True)
class AnswerLine:
    main: str  # without markup, directions or notes
    accepts: list[Form] = field(default_factory=list)  # the main answer first
    prompts: list[Form] = field(default_factory=list)
    rejects: list[Form] = field(default_factory=list)
    refusals: list[Form] = field(default_factory=list)  # not accepted, but open to a prompt
    swaps: list[Swap] = field(default_factory=list)
    prompts_on_part: bool = False
    rejects_part: bool = False
    takes_word_forms: bool = False

    def forms_for(self, kind: str) -> list[Form]:
        lists = {"accept": self.accepts, "prompt": self.prompts, "reject": self.rejects}
        return lists.get(kind, self.refusals)


@lru_cache(maxsize=4096)
def parse_line(markup: str) -> AnswerLine:
    """What the line itself says. ``needs`` estimates what it leaves to the moderator."""
    main, clauses = main_and_clauses(markup[:LONGEST_LINE])
    mains = _main_forms(main)
    has_parts = " AND " in main.text or any(clause.part for clause in clauses)
    on_part = any(c.kind == "prompt" and _PARTIAL.search(c.words.text) for c in clauses)
    not_on_part = any(c.kind == "reject" and _PARTIAL.search(c.words.text) for c in clauses)
    line = AnswerLine(
        " ".join(main.text.split()),
        accepts=mains,
        prompts_on_part=on_part or (has_parts and not not_on_part),
        rejects_part=not_on_part,
        takes_word_forms=bool(_WORD_FORMS.search(markup[:LONGEST_LINE])),
    )
    if mains:
        _follow(clauses, line, marked=main.has(MARKED))
        if has_parts:
            line.accepts[1:] = [form for form in line.accepts[1:] if not _is_half(form, main)]
        # "Do not accept Paris, Texas" and "reject other birds" don't rule out Paris and birds.
        own = [word.written for word in mains[0].words]
        for forms in (line.rejects, line.refusals):
            forms[:] = [form for form in forms if [word.written for word in form.words] != own]
        line.swaps.extend(everyday_swaps(line.accepts))
    return line


def line_of_one_name(name: str) -> AnswerLine:
    """For a name that holds no directions, whatever its words."""
    forms = [form for form in [Form.of(name[:LONGEST_LINE])] if form.words]
    return AnswerLine(name, forms, swaps=everyday_swaps(forms))


def _main_forms(main: Styled) -> list[Form]:
    if listed := _any_of(main):
        return [listed]
    forms = [form for form in map(Form.of, main_names(main)) if form.words]
    return [variant for form in forms for variant in _with_aside_apart(form)]


def _with_aside_apart(form: Form) -> list[Form]:
    """Words in parentheses are optional, and may be another name: "Mark Twain (Samuel Clemens)"."""
    if "(" not in form.text or not form.words:
        return [form]
    inside = in_parentheses(form.words)
    outer = [word for word, is_inside in zip(form.words, inside, strict=True) if not is_inside]
    inner = [word for word, is_inside in zip(form.words, inside, strict=True) if is_inside]
    if not form.is_known:
        is_alias = (
            inside[-1] and len(inner) > 1 and is_personal_name(inner) and is_personal_name(outer)
        )
    elif is_alias := any(w.required for w in inner) and any(w.required for w in outer):
        pairs = zip(form.words, inside, strict=True)
        form = form.needing([0 if is_inside else word.need for word, is_inside in pairs])
    if not is_alias or not inside[-1]:
        return [form]
    return [form, replace(form, words=(inner[0]._replace(before=""), *inner[1:]))]


def _any_of(text: Styled) -> Form | None:
    """ "any two of red, green and blue"."""
    opening = _ANY_OF.match(text.text)
    if not opening or not re.search(", | or ", text.text):
        return None
    form, part, words = Form.of(text[opening.end() :]), 1, []
    for word in form.words:
        if "," in word.before or ";" in word.before or word.text in ("and", "or"):
            part += 1
        words.append(word._replace(part=part, need=0 if word.text == "or" else word.need))
    count = _COUNTS.get((opening["count"] or opening["only"] or "").strip().lower(), 1)
    return replace(form, words=tuple(words), is_known=True, parts_needed=count) if words else None


def _follow(clauses: list[Clause], line: AnswerLine, marked: bool) -> None:
    """Add each direction's forms to the line."""
    main = line.accepts[0]
    # Directions about the main answer itself take its words, so each counts only once.
    followed: set[tuple[str, str]] = set()
    for clause in clauses:
        words, condition, question, otherwise = _unwrapped(clause)
        text = words.text.strip().lower()
        forms = []
        named = _about_main(text, clause.kind)
        if named and (clause.kind, named) not in followed:
            followed.add((clause.kind, named))
            forms.append(_derived(main, named))
        if (listed := _any_of(words)) and listed.parts_needed > 1:
            forms.append(listed)
        elif named not in ("first", "last"):
            forms += _clause_forms(clause._replace(words=words), line, marked, condition, question)
        forms = [
            replace(form, condition=condition, question=question, is_synonym=clause.is_synonym)
            for form in forms
        ]
        line.forms_for(clause.kind).extend(forms)
        if otherwise and condition != ALWAYS:
            others = (replace(form, condition=condition.otherwise) for form in forms)
            line.forms_for(otherwise).extend(others)


def _unwrapped(clause: Clause) -> tuple[Styled, Condition, str, str]:
    """A clause's names, when it holds, what it asks, and the verdict when it doesn't hold."""
    words, condition, question = clause.words, ALWAYS, ""
    if asking := _ASKING.search(words.text):
        question = (asking["question"] or asking["bare"] or "").strip()
        words = Styled.join(words.split([asking])) if clause.kind == "prompt" else words
    if otherwise := _OTHERWISE.search(words.text):
        words = words[: otherwise.start()]
    # "before" and "after" also occur in answers, where more underlining follows them.
    underlined = max((at for at, style in enumerate(words.styles) if style & UNDERLINE), default=-1)
    for opening in between_names(CONDITION, words):
        is_quoted_cue = words.text.startswith(' "', opening.end())
        if opening.start() >= underlined or is_quoted_cue:
            words, condition = words[: opening.start()], Condition.read(opening)
            break
    return words, condition, question, otherwise[1] if otherwise else ""


def _about_main(text: str, kind: str) -> str:
    """Which of the directions it is that name no answer of their own, or ""."""
    if kind == "accept" and _EITHER.match(text):
        return "either"
    if name := _ONE_NAME.match(text):
        return "first" if name["first"] else "last"
    return "specific" if kind in ("accept", "prompt") and _SPECIFIC.search(text) else ""


def _derived(main: Form, direction: str) -> Form:
    if direction == "specific":
        return replace(main, more="narrowing")
    if direction == "either":
        return _in_parts(main)
    names = [main.words[at] for at in own_name(main.words)]
    word = names[0 if direction == "first" else -1]._replace(need=1, marked="")
    return Form(word.written, (word,), is_known=True)


def _in_parts(main: Form) -> Form:
    """For "accept either": each underlined stretch, or each word of a single one, is enough."""
    spare = SMALL_WORDS if main.is_known else SMALL_WORDS | KINDS | TITLES | PARTICLES
    counts = [
        word.required and word.text not in spare and (main.is_known or not word.is_number)
        for word in main.words
    ]
    starts = [count and (at == 0 or not counts[at - 1]) for at, count in enumerate(counts)]
    is_by_word = sum(starts) == 1 or not main.is_known
    words, part = [], 0
    for word, counted, is_start in zip(main.words, counts, starts, strict=True):
        if is_start or (counted and is_by_word):
            part += 1
        words.append(word._replace(need=float(counted), part=part))
    return replace(main, words=tuple(words), is_known=True, parts_needed=1)


def _clause_forms(
    clause: Clause, line: AnswerLine, marked: bool, condition: Condition, question: str
) -> list[Form]:
    """The forms that a clause lists. Those that stand for only some words become the line's swaps."""
    names, *replaced = clause.words.split(between_names(_IN_PLACE, clause.words)[:1])
    refusing = clause.kind in ("reject", "refuse")
    more = "anything" if _ANYTHING.search(names.text) else ""
    forms = []
    for name in listed_names(names, marked and not refusing):
        whole = refusing or (clause.kind == "prompt" and marked and not name.has(MARKED))
        forms += _with_aside_apart(replace(Form.of(name, whole), more=more))
    forms = [form for form in forms if form.words]
    targets = list(listed_names(replaced[0], False))[:3] if replaced else []
    if clause.part and clause.kind == "accept" and not replaced:
        targets = [clause.part]
        whole_answers = [form for form in forms if "and" in (w.text for w in form.words)]
        forms = [form for form in forms if "and" not in (w.text for w in form.words)]
    elif refusing or not targets:
        return forms
    else:
        whole_answers = []
    for target in targets:
        stands_for = content(Form.of(target[:200]).required)
        timed = (replace(form, condition=condition, question=question) for form in forms)
        line.swaps.extend(Swap(form, stands_for, clause.kind == "prompt") for form in timed)
    return whole_answers


def _is_half(form: Form, main: Styled) -> bool:
    """Whether another name for a two-part answer names just one part, as "Republic of Peru" does."""
    said = {word.text for word in form.words}
    touched = [half for half in _halves(main) if said & half]
    is_one_of_two = len(touched) == 1 < len(_halves(main)) and form.required[-1].text in touched[0]
    return is_one_of_two and not form.parts_needed and "and" not in said


@lru_cache(maxsize=16)
def _halves(main: Styled) -> list[set[str]]:
    sides = main.split(re.finditer(" AND | and | & ", main.text))[:4]
    return [{word.text for word in content(Form.of(side).required)} for side in sides]
