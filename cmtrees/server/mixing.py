"""What the page shows of one pair: its links, its paired tree, its variants and verdicts.

Every request carries the whole pair, so the server keeps nothing but a cache.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, cast

from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.core.limits import MAX_PAGE_VARIANTS
from cmtrees.core.pairs import MixedSentence, ScoredLink, SentencePair, Skipped, link_score
from cmtrees.core.tagsets import split_label
from cmtrees.core.trees import Tree
from cmtrees.core.validation import convert
from cmtrees.drawing.figures import pair_palette, tree_figure
from cmtrees.drawing.svg_trees import highlighted, paired_svg, tree_picture
from cmtrees.generators.explaining.matching import letters_of
from cmtrees.generators.finishing.sentences import translation_spelled
from cmtrees.generators.safeguards.guards import SAFEGUARDS
from cmtrees.io.formats.brackets import parse_tree
from cmtrees.io.formats.generated import OutputFormat, format_sentence
from cmtrees.io.formats.links import format_links
from cmtrees.languages.language import Language
from cmtrees.pipeline.explain import analysed, explain, typed_pair
from cmtrees.pipeline.generate import generate_batch, make_job
from cmtrees.pipeline.models import Models
from cmtrees.pipeline.project import project_one
from cmtrees.pipeline.text_language import likelier_language
from cmtrees.server.corrections import carried
from cmtrees.server.fields import Fields, PageError, Reply, TypedPair, check_length
from cmtrees.server.tree_text import indented, read_tree

_VARIANTS_AT_A_TIME = 10
_ARCS_NOTE = "# note = the arcs are the dependency parser's, and ignore the corrected tree\n"


@dataclass(frozen=True)
class Mixer:
    """Answers the requests of one language pair. `name` is what `--pair` takes."""

    name: str
    language: Language
    models: Models

    def project(self, fields: Fields) -> Reply:
        pair, found = self._read(fields), self._found(fields)
        if fields.earlier:
            earlier = self._read(fields.earlier)
            links = None if fields.earlier.links is None else earlier.links
            tree = None if fields.earlier.tree is None else earlier.tree
            pair = carried(replace(earlier, links=links, tree=tree), found)
        links_text = _written_links(pair, found)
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
            "links_text": links_text,
            "corrections": {
                "links": None if links_text == format_links(found.links or ()) else links_text,
                "tree": None if pair.tree == found.tree else str(pair.tree),
            },
            "kept": english.links,
            "brackets": projection.brackets,
            "kept_brackets": projection.kept_brackets,
            "svg": paired_svg(english.tree, translation.tree, english.links),
            "trees": f"{english.tree}\n{translation.tree}\n",
        }

    def variants(self, fields: Fields) -> Reply:
        """The next few sentences from `start` on, or the reason why there is none."""
        outcomes = self._generate(fields)
        if isinstance(outcomes, Skipped):
            return {"found": 0, "sentences": [], "reason": outcomes.detail or outcomes.reason}
        shown = outcomes[fields.start : fields.start + _VARIANTS_AT_A_TIME]
        return {
            "found": len(outcomes),
            "at_limit": len(outcomes) == MAX_PAGE_VARIANTS,
            "sentences": [
                {
                    "tokens": one.tokens,
                    "languages": one.languages,
                    "score": one.score,
                    "svg": self._drawn(one.tree),
                }
                for one in shown
            ],
        }

    def download(self, fields: Fields) -> Reply:
        """All the sentences that `variants` pages through, as a file's text."""
        output_format = convert(fields.format, cast(Any, OutputFormat))
        outcomes = self._generate(fields, dependencies=output_format == "conllu")
        if isinstance(outcomes, Skipped):
            raise CmtreesError(f"there is no sentence to download: {outcomes.reason}.")
        text = "".join(format_sentence(one, output_format, n) for n, one in enumerate(outcomes, 1))
        is_noted = output_format == "conllu" and fields.tree is not None
        return {"file": re.sub("(?m)^(?=# text = )", _ARCS_NOTE, text) if is_noted else text}

    def explain(self, fields: Fields) -> Reply:
        """A verdict under each theory and frame."""
        check_length(fields.mixed.split(), "the mixed sentence")
        pair, mixed, verdicts = self._read(fields), self._as_listed(fields), []
        frames = [("matrix", code) for code in (self.language.code, "en")]
        for theory, frame in (("ec", None), *frames, ("natural", None)):
            verdict = explain(pair, mixed, pair=self.name, theory=theory, frame=frame)
            verdicts.append(
                {
                    "theory": theory,
                    "frame": frame,
                    "allowed": verdict.allowed,
                    "readable": verdict.readable,
                    "read_as": verdict.read_as(fields.mixed),
                    "rule": verdict.rule,
                    "node": verdict.node,
                    "safeguard": verdict.safeguard and SAFEGUARDS[verdict.safeguard].says,
                    "score": verdict.score,
                    "svg": verdict.tree and self._drawn(verdict.tree, verdict.span, verdict.node),
                }
            )
        return {"verdicts": verdicts}

    def _as_listed(self, fields: Fields) -> str:
        """In Roman letters "paper" may be either language's. A listed sentence says which it is."""
        listed = self._generate(fields) if fields.romanize else []
        for one in [] if isinstance(listed, Skipped) else listed:
            if letters_of("".join(one.tokens)) == letters_of(fields.mixed):
                return " ".join(translation_spelled(one, one.translation))
        return fields.mixed

    def _drawn(self, tree: Tree, span: tuple[int, int] | None = None, node: str | None = "") -> str:
        figure = tree_figure(tree, pair_palette("en", self.language.code))
        if span is None:
            return tree_picture(figure).svg()
        # Several nodes may cover the same words; the description starts with the right one's label.
        category = (node or "").partition(" ")[0]
        return highlighted(figure, span, lambda label: split_label(label)[0] == category)

    def _generate(
        self, fields: Fields, *, dependencies: bool = False
    ) -> list[MixedSentence] | Skipped:
        # Always the same number, so that asking for more never changes those already shown.
        job = make_job(
            self.name,
            theories=[fields.theory],
            likeliest=fields.theory == "natural",
            frame=fields.frame,
            k=MAX_PAGE_VARIANTS,
            romanize=fields.romanize,
            dependencies=dependencies,
            models=self.models,
            unrelated="keep",
        )
        # The page shows what a theory allows, however unlikely.
        outcomes = list(generate_batch([self._read(fields)], replace(job, least=0.0)))
        if isinstance(outcomes[0], Skipped):
            return outcomes[0]
        return [one for one in outcomes if isinstance(one, MixedSentence)]

    def _read(self, typed: TypedPair) -> SentencePair:
        """The typed pair, with the user's tree and links where given, and else the models'."""
        pair = found = self._found(typed)
        if typed.links is not None:
            given = typed_pair(typed.english, typed.translation, self.language, links=typed.links)
            # A link that the aligner made keeps its doubt, unless it is typed with a score.
            aligned = {link: link for link in found.links or ()}
            links = (
                x if isinstance(x, ScoredLink) else aligned.get(x, x) for x in given.links or ()
            )
            pair = replace(pair, links=tuple(links))
        if typed.tree is not None:
            parsed = cast(Tree, found.tree)
            before = parse_tree(typed.before) if typed.before else parsed
            pair = replace(pair, tree=read_tree(typed.tree, parsed, before))
        return pair

    def _found(self, typed: TypedPair) -> SentencePair:
        try:
            pair = typed_pair(typed.english, typed.translation, self.language)
        except InputError as error:
            if not error.cure.startswith("Use the pair en-"):
                raise
            likelier = error.cure.rpartition("-")[2]
            raise PageError(f"{error.cause}. Change Languages.", likelier=likelier) from None
        check_length(pair.english, "the English sentence")
        check_length(pair.translation, f"the {self.language.name} sentence")
        return _annotated(pair, self.language, self.models)


_annotated = lru_cache(maxsize=64)(analysed)


def _written_links(pair: SentencePair, found: SentencePair) -> str:
    """With a score only where the link would come back with another."""
    usual = {link: link_score(link) for link in found.links or ()}
    links = pair.links or ()
    return " ".join(format_links([x], scores=link_score(x) != usual.get(x, 1)) for x in links)
