"""The words that give a verdict in a line, such as "accept" and "do not prompt on"."""

import re
from typing import Literal

Kind = Literal["accept", "prompt", "reject", "refuse"]  # the last is open to a prompt

# As in "until read, but prompt after".
OTHERWISE = (
    r"(?: on)?(?: it| them)?(?-i: (?:(?:there)?after(?:wards?| that| then)?|before(?:hand| that| then)?"
    r"|until then|otherwise))(?=\W*$|[,;]| by )"
)
_NOT = r"(?:do not|don't|never)"
_TAKE = r"(?:accept|take|allow)"
_OPENS = r"(?:^|(?<=[;,.] )|(?<=^ ))"
DIRECTIVE = re.compile(
    rf"(?:(?P<reject>\b{_NOT} (?:{_TAKE},? n?or (?:otherwise )?)?prompt(?: on)?"
    rf"(?:,? n?or (?:otherwise )?accept)?|\breject|\bno prompt(?:s|ing)?(?: on| for)?"
    r"|\bno (?:credit|points) (?:for|on)|\bdisallow"
    rf"|(?-i:{_OPENS}(?:and )?(?:not|NOT)(?= \S)|\bbut (?:not|NOT)(?! (?:after|once|before|until|if)\b)|^Not(?= \S)))"
    rf"|(?P<refuse>\b{_NOT} {_TAKE})"
    rf"|(?P<prompt>\b(?:anti-? ?|reverse[- ])?prompt(?!{OTHERWISE})(?: on| for| if (?:they say|given))?"
    r"|\b(?:ask|need) (?:\w+ ){0,4}?(?:more|less|to clarify)"
    r"(?:(?: \w+){0,2} (?:on|if given|if they say|after)|(?: \w+){0,2}(?=\W*$)))"
    rf"|(?P<accept>\b(?:also |\w+ly )?accept(?!{OTHERWISE})|{_OPENS}(?:acc\b\.?|a\.?k\.?a\b\.?"
    r"|(?-i:(?:also |better )?(?:known as|called)|also(?: take| allow)?(?! do| prompt| reject)|allow|take"
    r"|alternatively|formerly|née)\b)))(?!\w):?",
    re.IGNORECASE,
)
KIND_OF_GROUP: dict[str | None, Kind] = {
    "accept": "accept",
    "prompt": "prompt",
    "reject": "reject",
    "refuse": "refuse",
}
VERDICT_LAST = re.compile(
    r"(?: alone| by itself)? (?:is|are|should be|may be|gets a)(?: also)? "
    r"(?:(?P<accept>acceptable|accepted|ok(?:ay)?|fine|enough|sufficient)"
    r"|(?P<reject>wrong|incorrect|unacceptable|not (?:acceptable|accepted|correct))"
    r"|(?P<prompt>prompt(?:able|ed)?|not enough|insufficient))(?: too| as well)?(?=\W*$| until | before )",
    re.IGNORECASE,
)
