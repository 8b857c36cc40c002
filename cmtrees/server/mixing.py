"""What the page shows of one pair: its links, its paired tree, its variants and verdicts.

Every request carries the whole pair, so the server keeps nothing but a cache.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import cast, get_args

from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.core.limits import MAX_PAGE_VARIANTS
from cmtrees.core.pairs import MixedSentence, SentencePair, Skipped
from cmtrees.core.tagsets import split_label
from cmtrees.core.trees import Tree
from cmtrees.drawing import paired_svg, tree_svg
from cmtrees.drawing.figures import tree_figure
from cmtrees.generators.explaining.explanation import Explanation
from cmtrees.generators.safeguards.guards import SAFEGUARDS
from cmtrees.io.formats.brackets import parse_tree
from cmtrees.io.formats.generated import OutputFormat, format_sentence
from cmtrees.languages.language import Language
from cmtrees.pipeline.annotate import Models, annotate
from cmtrees.pipeline.explain import explain, typed_pair
from cmtrees.pipeline.generate import THEORIES, generate
from cmtrees.pipeline.project import project_one
from cmtrees.server.fields import Fields, PageError, Reply, check_length
from cmtrees.server.hints import likelier_language
from cmtrees.server.tree_text import check_tree, indented

_VARIANTS_AT_A_TIME = 10
_ARCS_NOTE = "# note = the arcs are the dependency parser's, and ignore the corrected tree\n"


@dataclass(frozen=True)
class Mixer:
    """Answers the requests of one language pair. `name` is what `--pair` takes."""

    name: str
    language: Language
    models: Models

    def project(self, fields: Fields) -> Reply:
        pair = self._read(fields)
        projection = project_one(pair, self.language, False)
        if isinstance(projection, Skipped):
            raise CmtreesError(projection.detail)
        english, translation = projection.english, projection.translation
        return {
            "english": pair.english,
            "translation": pair.translation,
            "in_script": self.language.is_in_script("".join(pair.translation)),
            "likelier": likelier_language([pair.translation], self.language),
            "tree": str(pair.tree),
            "indented": indented(str(pair.tree)),
            "links": pair.links,
            "kept": english.links,
            "brackets": projection.brackets,
            "kept_brackets": projection.kept_brackets,
            "svg": paired_svg(english.tree, translation.tree, english.links),
            "trees": f"{english.tree}\n{translation.tree}\n",
        }

    def variants(self, fields: Fields) -> Reply:
        """The next few sentences from `start` on, or the reason why there is none."""
        start = fields.count("start")
        outcomes = self._generate(fields)
        if isinstance(outcomes, Skipped):
            return {"found": 0, "sentences": [], "reason": outcomes.detail or outcomes.reason}
        return {
            "found": len(outcomes),
            "at_limit": len(outcomes) == MAX_PAGE_VARIANTS,
            "sentences": list(map(_shown, outcomes[start : start + _VARIANTS_AT_A_TIME])),
        }

    def download(self, fields: Fields) -> Reply:
        """All the sentences that `variants` pages through, as a file's text."""
        output_format = fields.choice("format", get_args(OutputFormat))
        outcomes = self._generate(fields, dependencies=output_format == "conllu")
        if isinstance(outcomes, Skipped):
            raise CmtreesError(f"there is no sentence to download: {outcomes.reason}.")
        text = "".join(format_sentence(one, output_format, n) for n, one in enumerate(outcomes, 1))
        is_noted = output_format == "conllu" and "tree" in fields
        return {"file": re.sub("(?m)^(?=# text = )", _ARCS_NOTE, text) if is_noted else text}

    def explain(self, fields: Fields) -> Reply:
        """A verdict under each theory and frame."""
        mixed = fields.text("mixed")
        check_length(mixed.split(), "the mixed sentence")
        pair = self._read(fields)
        verdicts = []
        frames = (self.language.code, "en")
        for theory, frame in (
            ("ec", None),
            *(("matrix", one) for one in frames),
            ("natural", None),
        ):
            verdict = explain(pair, mixed, pair=self.name, theory=theory, frame=frame)
            verdicts.append(
                {
                    "theory": theory,
                    "frame": frame,
                    "allowed": verdict.allowed,
                    "readable": verdict.readable,
                    "read_as": verdict.read_as(mixed),
                    "rule": verdict.rule,
                    "node": verdict.node,
                    "safeguard": verdict.safeguard and SAFEGUARDS[verdict.safeguard].says,
                    "score": verdict.score,
                    "svg": _marked_tree(verdict),
                }
            )
        return {"verdicts": verdicts}

    def _generate(
        self, fields: Fields, *, dependencies: bool = False
    ) -> list[MixedSentence] | Skipped:
        theory = fields.choice("theory", THEORIES)
        # Always the same number, so that asking for more never changes those already shown.
        outcomes = list(
            generate(
                [self._read(fields)],
                pair=self.name,
                theories=[theory],
                likeliest=theory == "natural",
                frame=fields.text("frame") if "frame" in fields else None,
                k=MAX_PAGE_VARIANTS,
                romanize=fields.flag("romanize"),
                dependencies=dependencies,
                models=self.models,
                unrelated="keep",
            )
        )
        if isinstance(outcomes[0], Skipped):
            return outcomes[0]
        return [one for one in outcomes if isinstance(one, MixedSentence)]

    def _read(self, fields: Fields) -> SentencePair:
        """The typed pair, with the user's tree and links where given, and else the models'."""
        texts = fields.text("english"), fields.text("translation")
        links, tree = (fields.text(name) if name in fields else None for name in ("links", "tree"))
        try:
            pair = typed_pair(*texts, self.language, links=links)
        except InputError as error:
            if not error.cure.startswith("Use the pair en-"):
                raise
            likelier = error.cure.rpartition("-")[2]
            raise PageError(f"{error.cause}. Change Languages.", likelier=likelier) from None
        check_length(pair.english, "the English sentence")
        check_length(pair.translation, f"the {self.language.name} sentence")

        def found() -> SentencePair:
            bare = SentencePair(pair.english, pair.translation)
            return _annotated(bare, self.language, self.models)

        if tree is not None:
            try:
                pair = typed_pair(*texts, self.language, links=links, tree=tree)
            except CmtreesError:
                before = parse_tree(fields.text("before")) if "before" in fields else found().tree
                check_tree(tree, cast(Tree, before))
                raise
        links_used = found().links if pair.links is None else pair.links
        return replace(pair, tree=pair.tree or found().tree, links=links_used)


@lru_cache(maxsize=64)
def _annotated(pair: SentencePair, language: Language, models: Models) -> SentencePair:
    (item,) = annotate([pair], language, models)
    if isinstance(item, Skipped):
        raise CmtreesError(item.detail)
    return item


def _shown(sentence: MixedSentence) -> Reply:
    return {
        "tokens": sentence.tokens,
        "languages": sentence.languages,
        "score": sentence.score,
        "svg": tree_svg(sentence.tree),
    }


def _marked_tree(verdict: Explanation) -> str | None:
    if verdict.tree is None:
        return None
    if verdict.span is None or verdict.node is None:
        return tree_svg(verdict.tree)
    # Several nodes may cover the same words; the description starts with the right one's label.
    category = verdict.node.partition(" ")[0]
    covering = [n for n in tree_figure(verdict.tree).nodes if (n.start, n.end) == verdict.span]
    label = next((n.label for n in covering if split_label(n.label)[0] == category), None)
    return tree_svg(verdict.tree, highlight=(*verdict.span, label) if label else verdict.span)
