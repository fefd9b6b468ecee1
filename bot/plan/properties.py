"""The Wikidata properties that the bot writes."""

INSTANCE_OF = "P31"
BIRTH = "P569"
DEATH = "P570"
FLORUIT = "P1317"
OCCUPATION = "P106"
FIELD = "P101"
AFFILIATION = "P1416"
CITIZENSHIP = "P27"
GENDER = "P21"
ETHNIC_GROUP = "P172"
FOCUS_LIST = "P5008"

CIRCUMSTANCES = "P1480"
STATED_IN = "P248"
REFERENCE_URL = "P854"
IMPORTED_FROM = "P143"
IMPORT_URL = "P4656"
RETRIEVED = "P813"

EMPLOYER = "P108"
EDUCATED_AT = "P69"

# Each is named as the reviewer names it in `approve_sensitive`.
FACT_NAMES = {
    INSTANCE_OF: "instance of",
    BIRTH: "birth",
    DEATH: "death",
    FLORUIT: "flourished",
    OCCUPATION: "occupation",
    FIELD: "field",
    AFFILIATION: "institution",
    CITIZENSHIP: "citizenship",
    GENDER: "gender",
    ETHNIC_GROUP: "ethnic_group",
    FOCUS_LIST: "focus list",
}
ENTITY_FIELDS = {
    INSTANCE_OF: "instance_of",
    BIRTH: "births",
    DEATH: "deaths",
    OCCUPATION: "occupations",
    FIELD: "fields",
    AFFILIATION: "institutions",
    CITIZENSHIP: "citizenships",
    GENDER: "genders",
    ETHNIC_GROUP: "ethnic_groups",
}
_DATES = (BIRTH, DEATH, FLORUIT, RETRIEVED)
_DATATYPES = {
    **dict.fromkeys((*FACT_NAMES, CIRCUMSTANCES, STATED_IN, IMPORTED_FROM), "wikibase-item"),
    **dict.fromkeys(_DATES, "time"),
    **dict.fromkeys((REFERENCE_URL, IMPORT_URL), "url"),
}


def datatype(prop: str) -> str:
    return _DATATYPES.get(prop, "external-id")


def holds_item(prop: str) -> bool:
    return datatype(prop) == "wikibase-item"


def is_identifier(prop: str) -> bool:
    return prop not in _DATATYPES
