"""Pairs a data frame of candidates with one of right answers."""

from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

from catalogues.values.addresses import is_qid, read_qid
from entities.properties import PERSON
from linker.results import Candidate, Ranking, Suggestion
from linker.terms.keys import term_key
from review.report.judgement import Judgement
from workspace.errors import InputError

_Key = tuple[str, str, str]  # row, kind, and the mention of an occupation


def judgements(candidates: pd.DataFrame, answers: pd.DataFrame) -> list[Judgement]:
    """A row that was not searched says nothing about the ranking, and is left out."""
    rankings = _rankings(candidates)
    found: dict[_Key, Judgement] = {}
    for key, line in _lines(answers, "answers", ("row", "qid")):
        answer, place = line["qid"], f"answers, {' '.join(filter(None, ('row', *key)))}"
        if answer.lower() in ("", "skip"):
            continue
        if not is_qid(answer) and answer.lower() != "new":
            raise InputError(f"{place}: '{answer}' is no answer. Give a Q-id, 'new' or 'skip'.")
        if key not in rankings:
            raise InputError(f"{place}: the candidates have no such line. Use their row, kind and mention.")
        if key in found:
            raise InputError(f"{place}: this is answered twice. Keep one answer.")
        found[key] = Judgement("", int(key[0]), rankings[key], read_qid(answer) if is_qid(answer) else "", "")
    return [one for one in found.values() if one.ranking.suggestion is not Suggestion.NOT_SEARCHED]


def _rankings(candidates: pd.DataFrame) -> dict[_Key, Ranking]:
    grouped: dict[_Key, list[dict[str, str]]] = defaultdict(list)
    for key, line in _lines(candidates, "candidates", ("row", "kind", "mention", "suggestion", "rank", "qid")):
        grouped[key].append(line)
    rankings = {}
    for key, lines in grouped.items():
        ranked = sorted((line for line in lines if line["qid"]), key=lambda line: float(line["rank"]))
        if [float(line["rank"]) for line in ranked] != list(range(1, len(ranked) + 1)):
            raise InputError(f"candidates, row {key[0]}: a rank is missing or repeated. Pass all that link gave.")
        offered = tuple(Candidate(line["qid"], "", 0.0) for line in ranked)
        rankings[key] = Ranking(key[1], lines[0]["mention"], Suggestion(lines[0]["suggestion"]), offered)
    return rankings


def _lines(frame: pd.DataFrame, name: str, needed: tuple[str, ...]) -> Iterator[tuple[_Key, dict[str, str]]]:
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"{name} is a {type(frame).__name__}. Give a DataFrame with the columns: {', '.join(needed)}.")
    if missing := [column for column in needed if column not in frame.columns]:
        raise InputError(f"{name} has no column '{missing[0]}'. It needs: {', '.join(needed)}.")
    used = [column for column in frame.columns if column in (*needed, "kind", "mention")]
    for values in frame[used].astype(object).where(frame[used].notna().to_numpy(), "").itertuples(index=False):
        line = {column: str(value).strip() for column, value in zip(used, values, strict=True)}
        kind = line.get("kind") or PERSON
        mention = "" if kind == PERSON else term_key(line.get("mention", ""))
        yield (line["row"].removesuffix(".0"), kind, mention), line
