"""Grouping answer lines into canonical answers.

Lines with one name start together, unless their questions ask for different kinds of thing. Groups
with variants of a name then merge, as ``merging`` describes.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from quizmind.answers.canonical import Answer, AnswerSet, Index
from quizmind.answers.merging import Group, merge_variants
from quizmind.answers.names import (
    Mention,
    line_names,
    name_key,
    with_composer_first,
    without_asides,
)
from quizmind.runtime import progress
from quizmind.text.referents import kind_of, kind_of_noun, pointing_phrases
from quizmind.text.words import words

_LINES_KEPT = 6  # for each answer
_LONGEST_KEPT = 500  # characters


def group_answers(mentions: Sequence[Mention]) -> tuple[AnswerSet, NDArray[np.int64]]:
    """The canonical answers, in order of name, and each mention's number among them."""
    tracked = progress.track(mentions, "Reading what is asked for", len(mentions))
    kinds = [kind_of(mention.text) for mention in tracked]
    groups = merge_variants(_group_by_name(mentions, kinds), mentions)
    named = sorted(zip(_answers(groups, mentions), groups, strict=True), key=lambda pair: pair[0])
    labels = np.empty(len(mentions), np.int64)
    for number, (_, group) in enumerate(named):
        labels[group.members] = number
    keys = _index([group.keys for _, group in named])
    aliases = _index([_aliases(group, mentions) for _, group in named])
    line_names.cache_clear()  # they hold every line of what may be a large set
    name_key.cache_clear()
    return AnswerSet([answer for answer, _ in named], keys, aliases), labels


def _index(names: list[Counter[str]]) -> Index:
    """From each answer's uses of its names, to each name's answers."""
    uses = defaultdict(list)
    for number, counts in enumerate(names):
        for key, count in counts.items():
            uses[key].append((-count, number))
    return {key: [number for _, number in sorted(used)] for key, used in uses.items()}


def _aliases(group: Group, mentions: Sequence[Mention]) -> Counter[str]:
    names = (name for at in group.members for name in line_names(mentions[at].line)[1:])
    keys = list(map(name_key, names))
    if group.kind == "person":  # "Samuel Clemens" for Samuel Langhorne Clemens
        keys += [f"{own[0]} {own[-1]}" for own in map(str.split, keys) if len(own) == 3]
    return Counter(key for key in keys if key not in group.keys)


def _group_by_name(mentions: Sequence[Mention], kinds: list[str]) -> list[Group]:
    titled: dict[str, list[int]] = defaultdict(list)
    untitled: dict[str, list[int]] = defaultdict(list)
    for at, mention in enumerate(mentions):
        if mention.page:
            titled[mention.title].append(at)

    by_key: dict[str, list[Group]] = defaultdict(list)
    pieces: dict[str, dict[str, str]] = defaultdict(
        dict
    )  # for "Symphony No. 9", each composer's key
    for title, members in titled.items():
        name, aside = title.replace("_", " "), title.removesuffix(")").partition("_(")[2]
        key = name_key(with_composer_first(name))
        if key != name_key(name):
            pieces[name_key(name)][aside] = key
        kind = kind_of_noun(aside.rpartition("_")[2]) or _usual_kind([kinds[at] for at in members])
        by_key[key].append(Group(title, kind, members, Counter({key: len(members)})))

    for at, mention in enumerate(progress.track(mentions, "Reading answer lines", len(mentions))):
        if not mention.page:
            key = name_key(mention.name)
            named = (
                own
                for composer, own in pieces.get(key, {}).items()
                if composer in mention.line + mention.text
            )
            untitled[next(named, key)].append(at)

    for key, members in untitled.items():
        groups = by_key[key]
        counts = Counter(kinds[at] for at in members)
        for kind, count in counts.most_common():
            largest = max((len(group.members) for group in groups), default=0)
            homes = [group for group in groups if kind and group.kind == kind]
            # A lone question of another kind is more often oddly worded than about a namesake.
            if kind and not homes and (count > 1 or largest < 8):
                homes = [Group(kind=kind)]
                groups += homes
            if homes:
                _share_out([at for at in members if kinds[at] == kind], key, homes, mentions)
                del counts[kind]
        if rest := [at for at in members if kinds[at] in counts]:
            # Most questions that name no kind are about something that has none, like grass.
            home = max(groups, key=lambda group: (not group.kind, len(group.members)), default=None)
            if home is None or (home.kind and len(rest) > 3 * len(home.members)):
                groups.append(home := Group())
            home.members += rest
            home.keys[key] += len(rest)
    return [group for groups in by_key.values() for group in groups]


def _share_out(
    members: list[int], key: str, homes: list[Group], mentions: Sequence[Mention]
) -> None:
    """Between namesakes of one kind, such as the two Georgias, the words that only one has decide."""
    if len(homes) == 1:
        homes[0].members += members
        homes[0].keys[key] += len(members)
        return
    vocabularies = [
        Counter(word for at in home.members for word in set(words(mentions[at].text)))
        for home in homes
    ]
    sizes = np.array([len(home.members) for home in homes])
    for at in members:
        votes = np.zeros(len(homes))
        for word in sorted(set(words(mentions[at].text))):
            rates = np.array([known[word] for known in vocabularies]) / sizes
            if np.count_nonzero(rates) == 1:
                votes += rates
        home = homes[int(votes.argmax())]
        home.members.append(at)
        home.keys[key] += 1


def _usual_kind(kinds: list[str]) -> str:
    [(kind, count)] = Counter(filter(None, kinds)).most_common(1) or [("", 0)]
    return kind if 3 * count >= len(kinds) else ""


def _answers(groups: list[Group], mentions: Sequence[Mention]) -> list[Answer]:
    names = [_usual_name(group, [mentions[at] for at in group.members]) for group in groups]
    uses = Counter(name.lower() for name in names)
    answers = []
    for name, group in zip(names, groups, strict=True):
        if uses[name.lower()] > 1 and group.title:
            name = group.title.replace("_", " ")
        elif uses[name.lower()] > 1 and group.kind:
            name = f"{name} ({_usual_noun(group, mentions)})"
        lines = _telling_lines([mentions[at].line for at in group.members])
        answers.append(Answer(name, group.title, group.kind, len(group.members), lines))
    return answers


def _usual_noun(group: Group, mentions: Sequence[Mention]) -> str:
    """What its questions call it: "planet", where its kind is only "body"."""
    phrases = (phrase for at in group.members for phrase in pointing_phrases(mentions[at].text))
    nouns = Counter(
        word
        for phrase in phrases
        for word in phrase
        if kind_of_noun(word) == group.kind and word not in ("man", "woman")
    )
    return max(nouns, key=nouns.__getitem__, default=group.kind)


def _usual_name(group: Group, mentions: list[Mention]) -> str:
    """The name that writers use most. A title counts as a few of them: it is seldom far wrong."""
    title = group.title.replace("_", " ")
    written = Counter(mention.name for mention in mentions if mention.is_written)
    if not written or (len(written) == 1 and not title):
        return title or mentions[0].name
    if with_composer_first(title) != title:
        return with_composer_first(title)
    votes: dict[str, float] = defaultdict(float)
    for name, count in written.items():
        votes[name_key(name)] += count
    if title:
        votes[name_key(title)] += 1.5 + (len(mentions) - written.total()) / 10
    best = name_key(title)
    if not title or votes[best] < 0.4 * max(votes.values()) or group.kind != "person":
        votes = _with_votes_of_fuller_names(votes, group.kind)
        best = max(votes, key=lambda key: (votes[key], -len(key)))
    if best == name_key(title) and (
        title != without_asides(title) or best not in map(name_key, written)
    ):
        return title
    spellings = Counter({name: count for name, count in written.items() if name_key(name) == best})
    if best == name_key(title):
        spellings[title] += 1
    return max(
        spellings,
        key=lambda name: (
            not name.isupper(),
            spellings[name],
            not name.isascii(),
            not name.islower(),
        ),
    )


def _with_votes_of_fuller_names(votes: dict[str, float], kind: str) -> dict[str, float]:
    """Editors spell a name out, or cut it to a surname. Both speak for the everyday name between."""
    leading = sorted(votes, key=votes.__getitem__, reverse=True)[:8]
    shared = dict(votes)
    for key, other in permutations(leading, 2):
        own = key.split()
        if kind == "person" and len(own) > 1:
            if set(own) < set(other.split()) or (other == own[-1] and len(own) < 4):
                shared[key] += 0.9 * min(votes[other], 3 * votes[key])
        elif (kind == "place" and other.endswith(f" of {key}")) or (
            kind == "work" and other.startswith((f"{key} a ", f"{key} or "))
        ):
            shared[key] += votes[other]  # the Republic of Fiji, or a title with its subtitle
    return shared


def _telling_lines(lines: list[str]) -> list[str]:
    """A few of those with directions, evenly spread."""
    telling = [
        line for line in lines if ("[" in line or "(" in line) and len(line) <= _LONGEST_KEPT
    ]
    return telling[:: len(telling) // _LINES_KEPT or 1][:_LINES_KEPT]
