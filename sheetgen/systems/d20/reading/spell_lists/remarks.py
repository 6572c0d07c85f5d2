"""What is left to say of the sentences around a list, once its fields have their numbers."""

import re
from collections.abc import Iterable

from sheetgen.regexes import regex
from sheetgen.systems.d20.reading.spell_lists.numbers import PHRASES

# The space between "save DC 14). It can", but not that in "30 ft. of"
_BETWEEN_SENTENCES = regex(r"(?<=[.:])(?<!\bft\.)(?<!\bvs\.) (?=[A-Z*])")
# "can innately cast the following spells", or "has the following" before "wizard spells prepared"
_LEADS_TO_LIST = regex(
    r"\b(?:can )?(?:innately )?casts? (?:one of )?the following spells?(?: innately)?"
    r"|\b(?:has|knows) (?:the )?following(?: spells(?: prepared)?)?",
    re.I,
)
# "requiring no material components" or "wizard spells prepared", which make sense with no sentence round them
_STANDS_ALONE = regex(
    r"\b(?:requiring|requires|needs|without|with) "
    r"(?:(?:no|only|any|or|and|verbal|somatic|material|spell),? ){1,6}"
    r"components?(?: to cast (?:its|his|her|their) spells)?"
    r"|\b(?<=  )\w+ spells(?: prepared| known)?(?=[:.]?$)",
    re.I,
)
# "mage" and "'s", of "the mage's"
_WORD = regex(r"['’]s\b|[^\W_]+|[^\s,.:;()'’]")
_FILLERS = {
    *("the", "it", "its", "he", "his", "she", "her", "they", "their", "'s", "’s"),
    *("is", "are", "a", "an", "and", "that"),
}
# "The witch", at the start of a sentence
_SUBJECT = regex(r"the [\w-]+", re.I)


def sentences_of(text: str) -> list[str]:
    """The sentences of a text that is on one line."""
    return [sentence for sentence in _BETWEEN_SENTENCES.split(text) if sentence]


def uncarried(sentence: str, creature_name: str) -> list[str]:
    """What the fields do not carry: nothing, phrases that can stand alone, or else the whole sentence."""
    left = sentence
    for pattern in (*PHRASES.values(), _LEADS_TO_LIST):
        left = pattern.sub(" ", left)
    if left == sentence:
        return [sentence] if _WORD.search(sentence) else []
    phrases = _STANDS_ALONE.findall(left)
    left = _STANDS_ALONE.sub(" ", left)
    if subject := _SUBJECT.match(left):
        left = left[subject.end() :]
    name = creature_name.lower()
    name_words = {*_WORD.findall(name), *(f"{word}s" for word in name.split())}
    if set(_WORD.findall(left.lower())) <= _FILLERS | name_words:
        return phrases
    return [sentence]


def as_remark(pieces: Iterable[str]) -> str:
    """Sentences and phrases as one text, each with a capital and a full stop."""
    sentences = []
    for piece in pieces:
        if words := piece.strip(" ,;:"):
            stop = "" if words.endswith((".", "!", "?")) else "."
            sentences.append(f"{words[0].upper()}{words[1:]}{stop}")
    return " ".join(sentences)
