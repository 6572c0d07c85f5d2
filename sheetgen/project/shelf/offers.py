"""The books on offer: where their files are, and how to know them. None of their content is here."""

import os
from dataclasses import dataclass

from sheetgen.project.shelf.book import BookInfo

_BASE_ADDRESS = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class OfferedFile:
    """One file of a book, as one commit of its repository has it."""

    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Offer:
    """A book that `books add` can download by its name."""

    info: BookInfo
    folder: str
    """The path of its files, below the base address."""
    files: tuple[OfferedFile, ...]

    @property
    def size(self) -> int:
        """The bytes of all its files."""
        return sum(file.size for file in self.files)

    @property
    def checksums(self) -> set[str]:
        """Those of its files, by which they are known under any name."""
        return {file.sha256 for file in self.files}

    def address(self, file: OfferedFile) -> str:
        """Where one of its files is downloaded from."""
        base = os.environ.get("SHEETGEN_BOOKS_URL") or _BASE_ADDRESS
        return f"{base.rstrip('/')}/{self.folder}/{file.name}"


def offer_named(name: str) -> Offer | None:
    """The book on offer that has this name."""
    return next((offer for offer in OFFERS if offer.info.name == name), None)


OFFERS = (
    Offer(
        BookInfo(
            name="srd-2014",
            title="System Reference Document 5.1",
            system="5e",
            edition=2014,
            licence="CC BY 4.0",
            attribution=(
                'This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by '
                "Wizards of the Coast LLC and available at "
                "https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed "
                "under the Creative Commons Attribution 4.0 International License available at "
                "https://creativecommons.org/licenses/by/4.0/legalcode."
            ),
        ),
        "5e-bits/5e-database/bfd3db4bcc31699cce703b46feb9af3f0ff08999/src/2014/en",
        (
            OfferedFile(
                "5e-SRD-Conditions.json",
                7_127,
                "e2c8d211a4f72722c3490217aea948e78c5235c2d51d3c08a4fd3e9d3cd4468f",
            ),
            OfferedFile(
                "5e-SRD-Magic-Items.json",
                435_018,
                "9a6f928cbf36b268b02e09dc116995efce8a74380df0450e197117886b64993d",
            ),
            OfferedFile(
                "5e-SRD-Monsters.json",
                1_340_631,
                "cbf1b6d0a94f6e13afd1480d647d288c61ba0ddc3d3a7842d1501852dc954237",
            ),
            OfferedFile(
                "5e-SRD-Spells.json",
                607_779,
                "6ba39de71c28b8fa5439c1a0bdc0f57874aadc7b09b7281ac805e7fe16019d6f",
            ),
        ),
    ),
    Offer(
        BookInfo(
            name="srd-2024",
            title="System Reference Document 5.2",
            system="5e",
            edition=2024,
            licence="CC BY 4.0",
            attribution=(
                'This work includes material from the System Reference Document 5.2 ("SRD 5.2") by Wizards '
                "of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed "
                "under the Creative Commons Attribution 4.0 International License, available at "
                "https://creativecommons.org/licenses/by/4.0/legalcode."
            ),
        ),
        "open5e/open5e-api/7d44bb0ef62dfe3354c5b293faff62e3d215bcf8/data/v2/wizards-of-the-coast/srd-2024",
        (
            OfferedFile(
                "ConditionDescription.json",
                8_446,
                "45cb5ea5d74dbd99f62ac4d9d33ac60d44e91957bc76920b90b89ad651d295d5",
            ),
            OfferedFile(
                "Creature.json", 866_836, "1d0a4980f816390865b93894813bed9fd22a8104b579946c20fb9664510b9009"
            ),
            OfferedFile(
                "CreatureAction.json",
                525_117,
                "28c82fabbf6b5cb83d9eb6ccb5b73dbb31ccdda131e77cafd0aafa0422024867",
            ),
            OfferedFile(
                "CreatureTrait.json",
                111_122,
                "f9ad51a72a47a8ac9798694c34b422bfcd7e109917482ea25d884e4cf840223d",
            ),
            OfferedFile(
                "Document.json", 607, "c9a85da12a2a90cf272f35f061f7ec60adf52f501312c45ee59fb17890611b1a"
            ),
            OfferedFile(
                "MagicItem.json", 866_843, "416f8d2fa8bf0c67fcb1e93fb9adf52b43730fb015c91275561babe79e00af0a"
            ),
            OfferedFile(
                "Spell.json", 576_329, "cd8eefbc2c497a07b4346c4c3f267eb7bd71dc1be06839174307b6959cdfdfbf"
            ),
        ),
    ),
    Offer(
        BookInfo(
            name="tome-of-beasts",
            title="Tome of Beasts",
            system="5e",
            edition=2014,
            licence="OGL 1.0a",
            attribution=(
                "Open Game Content, used under the Open Game License version 1.0a. Tome of Beasts. "
                "Copyright 2016, Open Design; Authors Chris Harris, Dan Dillon, Rodrigo Garcia Carmona, and"
                " Wolfgang Baur."
            ),
        ),
        "open5e/open5e-api/7d44bb0ef62dfe3354c5b293faff62e3d215bcf8/data/v1/tob",
        (
            OfferedFile(
                "Document.json", 681, "dd71780d63fcce2cab45030703b38efba12b9958f0dbb407a8080843d6dbca65"
            ),
            OfferedFile(
                "Monster.json", 1_756_793, "1807c0e5af8b2488488dd873fa948c3d1107351ef302702e1e4df9b7ae61a0a5"
            ),
        ),
    ),
    Offer(
        BookInfo(
            name="pathfinder-bestiary",
            title="Pathfinder Bestiary 1 to 4",
            system="pathfinder",
            licence="OGL 1.0a",
            attribution=(
                "Open Game Content, used under the Open Game License version 1.0a. Pathfinder Roleplaying "
                "Game Bestiary © 2009, Bestiary 2 © 2010, Bestiary 3 © 2011 and Bestiary 4 © 2013, Paizo "
                "Publishing, LLC."
            ),
        ),
        "devonjones/PSRD-Data/76ea4784604145ba3dea40eb56f83bb904759467",
        (
            OfferedFile(
                "book-b1.db", 2_503_680, "a7ac330dd0dae5f0bf1098a8f94c4e44d3bb696e3f25b156cb16400dc3188fed"
            ),
            OfferedFile(
                "book-b2.db", 2_051_072, "096a6e6a0d2061f7aca3a82b2ca9deab7f046ab3882fdf2c97e5676cbf2beb25"
            ),
            OfferedFile(
                "book-b3.db", 2_123_776, "be2bdb22e5eb2a77ce3ea78eb135c15a0a70893cbed1e9debdb69addeb72e64c"
            ),
            OfferedFile(
                "book-b4.db", 2_061_312, "fc138687c1eac32d78295321486ad6057764720bf74bb911dec4ddc4b6edaabd"
            ),
        ),
    ),
)
