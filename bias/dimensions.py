"""The ways in which a table groups people."""

from dataclasses import dataclass

from bias.census import Facet
from bias.places import Place


@dataclass(frozen=True)
class Dimension:
    name: str
    title: str
    facet: Facet | None = Facet.CITIZENSHIP
    level: str = ""  # one of `places.LEVELS`, if people are grouped by place
    by_gender: bool = False
    is_ranking: bool = False  # a row tells how the group in focus stands within it

    def group(self, place: Place | None, gender: str) -> str:
        """Empty if the place or the gender does not settle it."""
        parts = []
        if self.level:
            parts.append(place.groups.get(self.level, "") if place else "")
        if self.by_gender:
            parts.append(gender)
        return ", ".join(parts) if all(parts) else ""


DIMENSIONS = {
    dimension.name: dimension
    for dimension in (
        Dimension("region", "region of citizenship", level="region"),
        Dimension("subregion", "subregion of citizenship", level="subregion"),
        Dimension("wikimedia_region", "Wikimedia region of citizenship", level="wikimedia_region"),
        Dimension("north_south", "Global North and South", level="north_south"),
        Dimension("country", "country of citizenship", level="country"),
        Dimension("gender", "gender", by_gender=True),
        Dimension("region_gender", "region and gender", level="region", by_gender=True),
        Dimension("country_gender", "country and gender", level="country", by_gender=True),
        Dimension("birthplace", "region of birth", Facet.BIRTH_COUNTRY, level="region"),
        Dimension("ethnic_group", "recorded ethnic group", Facet.ETHNIC_GROUP),
        Dimension("occupation", "occupation", Facet.OCCUPATION, is_ranking=True),
        Dimension("decade", "decade of birth", Facet.BIRTH, is_ranking=True),
        Dimension("overall", "the group as a whole", None, is_ranking=True),
    )
}
