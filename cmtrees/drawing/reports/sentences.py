"""The sortable list of an evaluation's sentences. `sentences.js` shows it a page at a time."""

import base64
import json
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_REPORT_SENTENCES
from cmtrees.core.spacing import join_tokens
from cmtrees.core.trees import Tree
from cmtrees.drawing.reports import page
from cmtrees.drawing.reports.differences import dependency_differences, tree_differences
from cmtrees.drawing.text import visible
from cmtrees.scoring.results import Evaluation, PhraseEvaluation, SentenceResult, TreeEvaluation

Result = SentenceResult[Any, Any]

# Pictures are deflated in packs, which the page opens only when one of them is wanted.
_PACK = 25


def sentence_list(
    evaluation: Evaluation, switches: Sequence[int], scores: Mapping[str, str]
) -> str:
    """`scores` names the columns; the list starts with the worst by the first of them."""
    results: Sequence[Result] = evaluation.sentences
    listed = _choose(results, next(iter(scores)))
    rows = [_row(results[place], switches[place], scores) for place in listed]
    packs = [
        _deflate([_pictures(evaluation, results[place]) for place in listed[start : start + _PACK]])
        for start in range(0, len(listed), _PACK)
    ]
    data = json.dumps({"rows": rows, "packs": packs, "packSize": _PACK}, ensure_ascii=False)
    data = data.replace("<", "\\u003c")
    titles = ("Line", "Words", "Switches", *scores.values())
    header = "".join(f'<th class="figure"><button>{title}</button></th>' for title in titles)
    notes = "Click a heading to sort, and a sentence to see its trees."
    notes += " Line is where the sentence starts in the predicted file."
    if len(listed) < len(results):
        notes += (
            f" Listed are {len(listed):,} of the {len(results):,} sentences, evenly spaced from the"
            " worst to the best. The figures above cover them all."
        )
    return f"""<h2 id="sentences">Sentences</h2>
<section class="card">{page.note(notes)}
<p class="note"><mark>Boxed</mark> {_marks(evaluation)} ◆ marks a switch.</p>
<noscript><p>The list of sentences needs JavaScript.</p></noscript>
<div class="controls"><input id="search" type="search" placeholder="Find words or a sent_id"
aria-label="Find words or a sent_id">
<label><input id="open-all" type="checkbox"> Show all trees</label>
<label><input id="full-size" type="checkbox"> Full size</label><span id="place"></span>
<button id="previous">Previous</button><button id="next">Next</button></div>
<table id="list"><thead><tr>{header}<th>Sentence</th></tr></thead><tbody></tbody></table>
</section>
<script type="application/json" id="data">{data}</script>"""


def _marks(evaluation: Evaluation) -> str:
    if isinstance(evaluation, PhraseEvaluation):
        return "are the brackets that the other tree lacks. The gold is drawn as a flat tree."
    if not isinstance(evaluation, TreeEvaluation):
        return "are the arcs whose head or relation differs, and the tags that differ."
    text = "are the brackets that the other tree lacks, and the tags that differ."
    if evaluation.parameters:
        text += " Boxes and confusions follow the default rules, not the parameter file."
    return text


def _choose(results: Sequence[Result], score: str) -> list[int]:
    if len(results) <= MAX_REPORT_SENTENCES:
        return list(range(len(results)))
    ranked = sorted(range(len(results)), key=lambda place: getattr(results[place].counts, score))
    last = MAX_REPORT_SENTENCES - 1
    return sorted(ranked[rank * (len(ranked) - 1) // last] for rank in range(last + 1))


def _row(one: Result, switches: int, scores: Mapping[str, str]) -> dict[str, object]:
    def value(score: str) -> float | None:
        # With no bracket in either tree, an F1 of 0 would put a faultless sentence first.
        has_none = score.endswith("f1") and not one.counts.gold + one.counts.predicted
        has_none |= score == "phrases_found" and not one.counts.gold
        return None if one.status != "scored" or has_none else round(getattr(one.counts, score), 1)

    gold = one.gold
    if isinstance(gold, Tree):
        words, written, line, name = gold.words(), set(), None, None
    else:
        words, written, line = gold.forms(), {gold.text}, gold.line
        name = gold.comment_value("sent_id") or one.predicted.comment_value("sent_id")
    text = " ".join(words)
    return {
        "figures": [one.line, one.length, switches, *map(value, scores)],
        "id": visible(name or ""),
        "goldLine": line,
        "text": visible(text),
        # People look for "don't" and "del", which are two words each.
        "written": sorted({*written, join_tokens(words)} - {text}),
    }


def _pictures(evaluation: Evaluation, one: Result) -> dict[str, object]:
    if one.status != "scored":
        return {"fault": visible(f"Not scored: {one.reason}.")}
    try:
        if isinstance(evaluation, TreeEvaluation):
            labelled, tags = evaluation.labelled, evaluation.tags
            pictures = tree_differences(one.gold, one.predicted, labelled=labelled, tags=tags)
        elif isinstance(evaluation, PhraseEvaluation):
            pictures = tree_differences(one.gold, one.predicted, labelled=False, tags="upos")
        else:
            pictures = dependency_differences(one.gold, one.predicted)
    except CmtreesError as error:
        return {"fault": f"Not drawn: {error}"}
    return {"trees": [picture.svg() for picture in pictures]}


def _deflate(value: object) -> str:
    return base64.b64encode(zlib.compress(json.dumps(value, ensure_ascii=False).encode())).decode()
