"""What holds for a whole column of names. It is settled once, and each row carries it."""

from typing import Literal

from msgspec import Struct

from catalogues.names.words import listed

type NameOrder = Literal["given-first", "family-first"]


class Style(Struct, frozen=True, omit_defaults=True):
    """The workspace stores this by field name."""

    language: str = "en"
    countries: tuple[str, ...] = ()  # ISO codes, from the catalogue's hints
    order: NameOrder | None = None  # of cells without a comma, as the YAML says
    is_inverted: bool = False  # its commas part the family name from the given name
    seems_family_first: bool = False  # its cells end in given names, and the YAML says nothing
    # Of a name that is written family name first, what stands before the comma: "Bùi, Thị An" or "An, Bùi Thị".
    before_comma: Literal["family", "last word"] | None = None
    rarely_capitals: bool = False  # so a name in capitals may be written so on purpose

    @property
    def base_language(self) -> str:
        return self.language.partition("-")[0]

    @property
    def puts_family_first(self) -> bool:
        """Whether its language or its countries do so by custom."""
        by_country = bool(self.countries) and all(
            code.lower() in listed("family first country") for code in self.countries
        )
        return by_country or self.base_language in listed("family first language")
