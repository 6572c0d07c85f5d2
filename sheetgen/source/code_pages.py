"""Guessing the code page of text that is not Unicode.

Windows-1252 is taken unless it spells words that no language has, and another code page spells fewer.
Detection libraries take a few accents among plain TOML for something rarer, so chardet only breaks ties.
"""

import unicodedata
from itertools import pairwise

from sheetgen.regexes import regex

WESTERN = "cp1252"
CODE_PAGES = {
    WESTERN: "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "mac-roman": "old Macintosh",
    "iso8859-2": "Central European",
    "koi8-r": "Cyrillic",
    "cp866": "Cyrillic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
}
"""What may be guessed, and what each is for."""

_LATIN = ("cp1250", "cp1254", "cp1257", "mac-roman", "iso8859-2")
# With letters that any few sentences have: of Czech or Hungarian, and of Turkish
_MISTAKEN_FOR_WESTERN = {"cp1250": "áí", "cp1254": "ı"}
# The letters that a language adds to a to z. One word keeps to one language.
_ALPHABETS = (
    "àâæçéèêëîïôœùûü",  # French
    "äöüßé",  # German
    "áéíñóúüàèòïç",  # Spanish and Catalan
    "àèéìíîòóù",  # Italian
    "áâãàçéêíóôõúü",  # Portuguese
    "åæøäöé",  # Danish, Norwegian and Swedish
    "áæðéíóöøúýþ",  # Icelandic and Faroese
    "äöõüšž",  # Finnish and Estonian
    "áâäéêëíîïóôöúûü",  # Dutch, and the names of elves and dwarves
    "ąćęłńóśźż",  # Polish
    "áäčďéěíĺľňóôŕřšťúůýž",  # Czech and Slovak
    "áéíóöőúüű",  # Hungarian
    "čćđšž",  # Croatian and Slovene
    "ăâîşţ",  # Romanian
    "âçğıîöşûü",  # Turkish
    "ąčęėįšųūž",  # Lithuanian
    "āčēģīķļņšūž",  # Latvian
)
_FEWEST_CHANGED_WORDS = 4
_MOST_WORDS = 300
_LONGEST_WORD = 100
# The bytes of "Café" or "5–6"
_WORD_BYTES = regex(rb"[A-Za-z0-9\x80-\xff]+")
# The "¿" of "¿qué es?", which without its "?" is the Polish "ż"
_OPENING_QUESTION_MARK = regex(rb"\xbf(?<![\w\x80-\xff]\xbf)(?=[a-z][^?\n]{0,200}\?)")
# The "Große" in "“Große”"
_LETTERS = regex(r"[^\W\d_¹²³¼½¾ªºµ]+")
# Punctuation that may stand anywhere: the dash in "fire–cold"
_PUNCTUATION = "–—‘’“”„«»…•·´°×\u00a0\u00ad、。，：；！？（）「」・،؛؟־"
# Signs where they belong: "ft²", "¿Qué", "Brand™", "1º", and any that touches no letter, as in "1½"
_SIGN_IN_PLACE = regex(
    r"(?<![^\W\d])(?:ft|in|yd|[ck]?m)[²³]|(?<!\w)(?:¡|¿(?=[A-Z¿¡ÁÉÍÓÚ]))|[™®©†‡ªº¹²›](?![^\W\d])|(?<=\d)[¼½¾µ]"
    r"|(?<!\w)[‹‚]|(?<![^\W\d])[³¼½¾¿¡§¶£¥€¢±÷µ‰¬¦¤](?![^\W\d])"
)
# A letter that is no word: the dash that "5Ð6" was on a Macintosh
_LONE_LETTER = regex(r"(?<![^\W\d])[^\W\d\x00-\x7fàáåéèêíóôöøúîïÀÁÅÇÉÈÍÓÔÖØ](?![^\W\d])")
# What Greek never has: "σ" at the end of a word, "ς" within one, or a long word with no accent
_NOT_GREEK = regex(r".+σ|.*ς.+|[Α-Ω]?[α-ω]{5,}")


def guess_code_page(data: bytes) -> str:
    """The likeliest of `CODE_PAGES` for these bytes."""
    words = _words_with_high_bytes(data)
    if not _count_odd(words, WESTERN) and _decodes(data, WESTERN):
        return _with_one_language(words)
    odd = {}
    for code_page in CODE_PAGES:
        if _decodes(data, code_page):
            odd[code_page] = _count_odd(words, code_page)
    best = [code_page for code_page in odd if odd[code_page] == min(odd.values())]
    if WESTERN in best:
        return WESTERN
    # Any few bytes are some Chinese word, so it says more that they spell a Polish one.
    best = [code_page for code_page in best if code_page in _LATIN] or best
    if len(best) == 1:
        return best[0]
    return _likeliest(b" ".join(words), best)


def _with_one_language(words: list[bytes]) -> str:
    """Czech or Turkish may pass for Western word by word, but as a mixture of languages."""
    sample = b" ".join(words)
    if _fits_an_alphabet(sample.decode(WESTERN)):
        return WESTERN
    for code_page, common_letters in _MISTAKEN_FOR_WESTERN.items():
        if set(common_letters).isdisjoint(sample.decode(code_page, "replace")):
            continue
        changed = [word for word in words if not _same_text(word, code_page, WESTERN)]
        is_possible = len(changed) >= _FEWEST_CHANGED_WORDS and not _count_odd(words, code_page)
        if is_possible and _fits_an_alphabet(sample.decode(code_page)):
            return code_page
    return WESTERN


def _fits_an_alphabet(text: str) -> bool:
    letters = "".join(_LETTERS.findall(text)).replace("İ", "I").lower()
    added = {char for char in letters if not char.isascii()}
    return any(added <= set(alphabet) for alphabet in _ALPHABETS)


def _words_with_high_bytes(data: bytes) -> list[bytes]:
    words: dict[bytes, None] = {}
    for found in _WORD_BYTES.finditer(_OPENING_QUESTION_MARK.sub(b"", data)):
        if not found[0].isascii():
            words[found[0][:_LONGEST_WORD]] = None
        if len(words) == _MOST_WORDS:
            break
    return list(words)


def _decodes(data: bytes, code_page: str) -> bool:
    try:
        data.decode(code_page)
    except UnicodeDecodeError:
        return False
    return True


def _count_odd(words: list[bytes], code_page: str) -> int:
    odd = 0
    for word in words:
        # A word may have been cut inside a character of two bytes, which is no fault of the code page.
        if not _decodes(word, code_page) and _decodes(word + b"_", code_page):
            word += b"_"
        odd += _is_odd(word.decode(code_page, "replace"))
    return odd


def _is_odd(word: str) -> bool:
    """Whether nobody would write this: "Ãîáëèí", "¯ó³w" or "CafŽ"."""
    word = _SIGN_IN_PLACE.sub(" ", word)
    for char in _LETTERS.sub("", word):
        if not char.isascii() and char not in _PUNCTUATION and not unicodedata.combining(char):
            return True
    for found in _LONE_LETTER.finditer(word):
        if _script(found[0]) == "LATIN":
            return True
    return any(_is_misspelled(letters) for letters in _LETTERS.findall(word) if not letters.isascii())


def _is_misspelled(letters: str) -> bool:
    if letters[1:] != letters[1:].lower() and letters != letters.upper() and not _is_joined(letters):
        return True
    scripts = set(map(_script, letters))
    if scripts == {"LATIN"}:
        if len(letters) > 2 and not any(map(str.isascii, letters)):
            return True
        return not _fits_an_alphabet(letters)
    if scripts <= {"CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA"}:
        return False
    return len(scripts) > 1 or bool(_NOT_GREEK.fullmatch(letters))


def _is_joined(letters: str) -> bool:
    """Whether the capitals within a word are plain ones after plain letters, as in "McBrûlé"."""
    for before, char in pairwise(letters[1:]):
        if char.isupper() and not (before + char).isascii():
            return False
    return not letters[1].isupper()


def _script(char: str) -> str:
    return unicodedata.name(char, "").partition(" ")[0]


def _likeliest(sample: bytes, code_pages: list[str]) -> str:
    import chardet  # Slow to import, and seldom needed.

    results = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=code_pages, no_match_encoding=code_pages[0]
    )
    for result in results:
        for code_page in code_pages:
            if result["encoding"] and _same_text(sample, result["encoding"], code_page):
                return code_page
    return code_pages[0]


def _same_text(sample: bytes, one: str, other: str) -> bool:
    return sample.decode(one, "replace") == sample.decode(other, "replace")
