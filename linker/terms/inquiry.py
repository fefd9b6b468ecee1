"""A text while it is being looked up."""

from collections.abc import Sequence

from entities.properties import FIELD, OCCUPATION, Kind
from linker.terms.profiles import FITTING, Profile, name_key
from linker.terms.readings import SHORTENED, Reading


class Inquiry:
    """Its readings, and the items found so far."""

    def __init__(self, kind: Kind, text: str) -> None:
        self.kind, self.text = kind, text
        self.readings: dict[str, Reading] = {}
        self.found: dict[Profile, int] = {}  # with its best place in any answer
        self.practitioners: set[str] = set()
        self.failure = ""

    def add_readings(self, readings: Sequence[Reading]) -> list[Reading]:
        """Returns those that are new."""
        new = []
        for reading in readings:
            if (key := name_key(reading.text)) and key not in self.readings:
                self.readings[key] = reading
                new.append(reading)
        return new

    def add_found(self, profiles: Sequence[Profile]) -> None:
        for place, profile in enumerate(profiles):
            if profile.fit in FITTING or self._may_be_meant(profile):
                self.found[profile] = min(place, self.found.get(profile, place))

    def _may_be_meant(self, profile: Profile) -> bool:
        """Of an item that does not seem to be of the kind. Almost anything can be a field of work."""
        if self.kind == FIELD.kind:
            return True
        bears_name = not profile.names.keys().isdisjoint(self.readings)
        is_undescribed = not (profile.item.description or profile.item.instance_of)
        return bears_name and (self.kind == OCCUPATION.kind or is_undescribed)

    def bearers(self, reading: Reading) -> list[Profile]:
        key = name_key(reading.text)
        return [profile for profile in self.found if key in profile.names]

    def is_answered(self) -> bool:
        """An item of the right kind bears a reading that keeps the text's meaning."""
        keys = [key for key, reading in self.readings.items() if reading.how != SHORTENED and not reading.is_guess]
        return any(one.fit in FITTING and not one.names.keys().isdisjoint(keys) for one in self.found)

    def is_labelled(self) -> bool:
        """An alias is too weak to end the search: "editors" is an alias of "text editor"."""
        return any(one.is_labelled(key) for one in self.found for key in self.readings)
