"""How many times one action makes its attack: "Two attacks,", "+5 x2", or "It makes this attack twice"."""

import re
from dataclasses import dataclass, field
from itertools import islice

from sheetgen import limits
from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.marks import REPEATS, Mark, Status
from sheetgen.systems.d20.reading.names import meant_names
from sheetgen.systems.d20.reading.title import Title
from sheetgen.systems.d20.reading.wording import label, read_count
from sheetgen.systems.prose.amounts import NUMBER_WORDS
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.tokens import Cursor, Token, tokenize

# "2" or "two". It stands in many patterns, so the rarer words would slow every start.
_N = r"(?:(?!1\b)[0-9]{1,3}|two|three|four|five|six|seven|eight|nine|ten)"
_SHOT = (
    "attack|ray|beam|bolt|dart|missile|arrow|spike|shot|strike|swing|blow|blast|quill|shard|stab|slash|swipe"
    "|claw|bite|slam|tentacle|burst"
)
_OFTEN = rf"(?:twice|thrice|{_N} times)"
_A_TURN = r"(?: ?(?:/|(?:per|each|a|every|on its|on each of its|as an|with one) )(?:turns?|round|rd|action))"
_SUBJECT = (
    r"(?:(?:it|he|she|they|the(?! target| creature| victim)(?: [a-z'-]{1,20}){1,3}?) )?(?:can |may |always )?"
)
_CLAUSE_END = r"(?= ?(?:[,.;:|)—]|$))"

# A text with none of these words, and no match of the next pattern, has no count.
_HINTS = frozenset(
    (
        *list(NUMBER_WORDS)[1:],
        *(f"{shot}s" for shot in _SHOT.split("|")),
        *("twice", "thrice", "times", "x", "×", "each", "apiece", "per", "hits", "these", "repeat"),
        *("multiattack", "rof", "att", "atts", "atk", "atks"),
    )
)
# "/+5", ", +5" or "/round"
_HINT = regex(r"[/,] ?(?:\+|turn|round)")
# A clause that is only "two attacks", "it fires three beams", "it makes this attack twice" or "2x/round"
_CLAUSE = regex(
    rf"(?:^|(?<=[,.;:|—] )|(?<=\()){_SUBJECT}(?:"
    rf"(?:(?:makes?|gets|has|fires?|shoots?|hurls?|throws?) )?{_N} (?:(?:melee|ranged|weapon|spell|such"
    rf"|of these) )*"
    rf"(?:(?P<weapon>[a-z]{{2,20}}) )??(?P<shot>{_SHOT})s(?: with (?:it|this weapon))?{_A_TURN}?"
    r"|(?:(?:makes?|uses?|rolls?) (?:this|the) (?:attack|action) "
    r"|(?:attacks?|strikes?|swings?|fires?|shoots?|bites?) "
    rf"(?:with it |with this weapon )?){_OFTEN}{_A_TURN}?|(?:{_OFTEN}|{_N} ?[x×]){_A_TURN}"
    rf"|(?:(?:#|no\.|number) (?:of )?)?attacks{_A_TURN}?: {_N}|{_N} ?at[tk]s?{_A_TURN}?"
    rf"){_CLAUSE_END}",
    re.I,
)
# "x2", "2 claws," or "two attacks at", before the bonus, at the start of the text
_OPENING = regex(
    r"(?:[a-z' -]{1,30} \(?(?=[x×]))?"
    rf"(?P<count>[x×] ?{_N}\)?|{_N} ?[x×]"
    rf"|{_N} (?!(?:target|creature|action|charge|use|hand|point|round|foe)s|enemies)"
    r"(?P<things>(?:[a-z]{2,20} )?[a-z]{2,20}s)(?: at)?)[,:]? (?=\+[0-9]|melee|ranged|[mr][ws]a\b|atk)",
    re.I,
)
# "claws", of which each makes an attack, but not "arrows", which may be a stock
_STRIKES = regex(r"(?:attack|claw|bite|slam|tentacle|strike|swing|shot|fist|talon|pincer|stab|swipe)s$", re.I)
# The "x2" of "+5 x2" or of "+5 to hit (x2)", "twice" there, or the "/+5" of "+5/+5"
_AFTER_BONUS = regex(
    r"(?<![0-9] )(?<![0-9)])\+(?P<bonus>[0-9]{1,2})(?:(?P<again>(?: ?[/,] ?\+(?P=bonus)\b){1,9}(?! ?/))"
    rf"|(?: to hit)?,? ?(?P<count>\((?:[x×] ?{_N}|{_N}[x×]|twice)\)|[x×] ?{_N}\b|{_N}[x×]\B"
    rf"|twice{_CLAUSE_END}))",
    re.I,
)
# The "each" of "2d6+5 bludgeoning each", or the "per beam" of "force damage per beam"
_APIECE = regex(
    r"[0-9]\)?(?: [a-z]{1,12}){0,2}? (?P<words>"
    rf"(?:per|for each|from each|on each|each) (?:hit|{_SHOT})\b(?: that hits)?"
    rf"|(?:each|apiece){_CLAUSE_END})",
    re.I,
)
# "three fiery rays", "1d4 darts", "attacks twice", "x2", "2/turn" or "once per head", wherever it stands
_LOOSE = regex(
    rf"\b(?:{_N}|[0-9]?d[0-9]{{1,2}}|several|multiple|both"
    rf"|pair of) (?:(?!feet|ft|to |on |or |and )[a-z]{{2,15}} ){{0,2}}?"
    rf"(?:{_SHOT})s\b|\b{_OFTEN}\b(?! (?:as|the|its|their|that|normal|in a row|(?:per|a) day)\b)"
    rf"|(?<![\w])[x×] ?{_N}\b(?! ?(?:ft|feet))|(?<![\w+]){_N} ?[x×](?![a-z])"
    rf"|(?<![\w+]){_N} ?/ ?(?:turn|round)"
    rf"|\battacks{_A_TURN}?: {_N}|\b{_N} ?at[tk]s?\b|\b{_N} (?:hits|of these)\b"
    rf"|\b(?:multiattack|rof):? {_N}\b"
    r"|\brepeat (?:for|with|this)"
    r"|\b(?:one|once|attack) (?:per|(?:for|with) each(?: of \w{1,9}(?: \w{1,9})?)?) (?:head|arm|hand"
    r"|limb|tentacle|claw|eye)",
    re.I,
)
# "if", "bonus action" or "once per day", in the sentence of a count
_HEDGE = regex(
    r"\b(?:if|when|whenever|while|unless|only|instead|bonus|reaction|once|day|rest|recharge|until|after"
    r"|against"
    r"|charmed|must|below|bloodied|raging|enraged|hasted|crit|critical|with (?:dis)?advantage|at|in|on a"
    r"|as a|or(?! range))\b",
    re.I,
)
# "If it is hit", "can't be used", "rolls damage dice", "from one of" or "crit", before a count in its clause
_IDLE_BEFORE = regex(
    r"\b(?:if|when|can't|cannot|dice)\b(?!.* (?:it|can|may) (?:makes?|attacks?|strikes?)\b)"
    r"|\b(?:one of|from|from all|instead of|crit\w{0,5}:?) $|20/$",
    re.I,
)
# ", each of which can grapple", after "two claws"
_IDLE_AFTER = regex(r"(?:, each of which)? can (?:grapple|grab|hold)| before\b", re.I)
# "a different target", anywhere in the text
_SPREAD = regex(r"\b(?:different|separate|same (?:target|creature)|(?:one|1) (?:per|at each)|split)\b", re.I)
# "two targets", to which the "each" after some damage may refer
_SEVERAL_TARGETS = regex(r"targets|creatures|enemies|foes|(?:each|every) (?:creature|target)", re.I)
# "Double Bite" or "Twin Slash"
_PAIRED_NAME = regex(r"\b(?:double|twin|dual|paired|triple)\b", re.I)
# "both heads", "each blade" or "a second time", which make such a name more than a name
_ONCE_MORE = regex(
    r"\b(?:both(?! hands)|each(?! of its turns| turn| round| creature)|second|again|apiece|separately"
    r"|(?:two|three)(?![ -]hand)|other (?:head|blade|hand))\b",
    re.I,
)
# "2", "two" or "twice"
_NUMBER = regex(rf"[0-9]+|\b(?:{_N}|twice|thrice)\b", re.I)
_NEARBY = 200
_MOST_FOUND = 20

_Range = tuple[int, int]


@dataclass
class Repeats:
    """What an action's text says of how often its attack is made. The ranges are of characters."""

    passage: Passage
    tokens: list[Token]
    counts: dict[_Range, int] = field(default_factory=dict)
    doubts: list[_Range] = field(default_factory=list)
    apiece: list[_Range] = field(default_factory=list)
    """Words such as "per beam", which say that the damage is that of one hit."""

    def other_words(self) -> Cursor:
        """A cursor over the text without the counts, which is then the text of a single attack."""
        cursor = Cursor(self.passage, self.tokens)
        for start, end in (*self.counts, *self.apiece):
            cursor.tokens = [token for token in cursor.tokens if not start <= token.start < end]
        while self.counts and cursor.tokens and cursor.tokens[0].text in (",", ":", ".", ";"):
            cursor.tokens = cursor.tokens[1:]
        return cursor

    def settle(self, attack: Attack, title: Title) -> tuple[int, str]:
        """How many times the attack is made, and a name for any further attacks that there may be."""
        counts = set(self.counts.values())
        is_doubtful = title.has_other_number
        if title.count is not None and title.may_be_stock and (attack.ranged or attack.thrown):
            is_doubtful = is_doubtful or not counts
        elif title.count is not None:
            counts.add(title.count)
        count = max(counts, default=1)
        is_spread = count > 1 and bool(_SPREAD.search(self.passage.text))
        if len(counts) > 1 or is_spread or not 0 < count <= limits.ATTACKS:
            return 1, further_attacks(attack.name)
        is_named = "follow-up attack" in attack.left_out
        if self.apiece and not counts and not _SEVERAL_TARGETS.search(self.passage.text):
            is_doubtful = is_doubtful or not self.passage.text[slice(*self.apiece[0])].endswith(" hit")
        if not counts and _PAIRED_NAME.search(title.name) and _ONCE_MORE.search(self.passage.text):
            is_doubtful = is_doubtful or not is_named
        if is_doubtful or (self.doubts and not is_named):
            return count, further_attacks(attack.name)
        return count, ""

    def marks(self, count: int, further: str) -> list[Mark]:
        """Marks for its words, given what `settle` made of them."""
        marks = []
        named = list(self.doubts if further else ())
        if count == 1:
            named += self.counts
        else:
            for place in self.counts:
                marks += [Mark(span, Status.COUNTED, REPEATS) for span in self.passage.spans(*place)]
        for place in named:
            marks += [Mark(span, Status.NAMED, further) for span in self.passage.spans(*place)]
        return marks


def further_attacks(name: str) -> str:
    """The name under a chart for attacks of that name whose number is not sure."""
    return label(
        f"further {name} attacks".replace("Attacks attacks", "attacks").replace("Attack attacks", "attacks")
    )


def find_repeats(name: str, passage: Passage) -> Repeats:
    """A count is sure where it is a clause of its own with no condition, or stands beside the bonus."""
    text = passage.text
    repeats = Repeats(passage, tokenize(text))
    has_hint = text[:1].isdigit() or not _HINTS.isdisjoint([token.text for token in repeats.tokens])
    if not (has_hint or _HINT.search(text)):
        return repeats
    apiece = _APIECE.search(text)
    if apiece:
        repeats.apiece.append(apiece.span("words"))
    if opening := _OPENING.match(text):
        if apiece or not opening["things"] or _STRIKES.search(opening["things"]):
            repeats.counts[opening.span("count")] = _number_in(opening["count"])
        else:
            repeats.doubts.append(opening.span("count"))
    if after := _AFTER_BONUS.search(text):
        # The "+5/+5" of a thrown weapon may be one bonus for each way to use it.
        if after["count"]:
            repeats.counts[after.span("count")] = _number_in(after["count"])
        elif "or ranged" not in text.lower() and "/ranged" not in text.lower():
            repeats.counts[after.span("again")] = after["again"].count("+") + 1

    for loose in islice(_LOOSE.finditer(text), _MOST_FOUND):
        if any(start <= loose.start() < end for start, end in repeats.counts):
            continue
        if clause := _sure_clause(name, text, loose.start(), bool(apiece)):
            repeats.counts[clause.span()] = _number_in(text[loose.start() : clause.end()])
        elif not _is_idle(text, loose):
            repeats.doubts.append(loose.span())
    return repeats


def _is_idle(text: str, loose: re.Match[str]) -> bool:
    """Whether a count is that of the limbs that can grapple, or of hits that have already landed."""
    before = text[max(0, loose.start() - _NEARBY) : loose.start()]
    clause = before.rpartition(". ")[2].rpartition(", ")[2]
    return bool(_IDLE_BEFORE.search(clause) or _IDLE_AFTER.match(text, loose.end()))


def _sure_clause(name: str, text: str, position: int, is_apiece: bool) -> re.Match[str] | None:
    """The clause around a count. "Three darts" may share one roll, unless the damage is for each."""
    for clause in _CLAUSE.finditer(text, max(0, position - _NEARBY), position + _NEARBY):
        if not clause.start() <= position < clause.end():
            continue
        before = text[max(0, clause.start() - _NEARBY) : clause.start()].rpartition(". ")[2]
        after, _, later = text[clause.end() : clause.end() + _NEARBY].partition(". ")
        is_another_weapon = bool(clause["weapon"]) and not meant_names(clause["weapon"], [name])
        if is_another_weapon or "only" in later.lower():
            return None
        may_share_a_roll = (clause["shot"] or "attack").lower() != "attack" and not is_apiece
        if not (may_share_a_roll or _HEDGE.search(f"{before} {after}")):
            return clause
    return None


def _number_in(words: str) -> int:
    word = _NUMBER.findall(words)[0].lower()
    return {"twice": 2, "thrice": 3}.get(word) or read_count(word)
