"""The steps behind each cell. A step's settings hold only what it uses, so that cells share it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from cmtrees.core.errors import CmtreesError, PathLike
from cmtrees.core.validation import field_names
from cmtrees.corpora.fetching import NotDownloadableError, file_hash
from cmtrees.corpora.splits import SPLITS, Split
from cmtrees.experiments import naturalness, parsing, texts, treebanks
from cmtrees.experiments.annotations import models_signature
from cmtrees.experiments.building import distilling, pools
from cmtrees.experiments.building.blending import make_blend
from cmtrees.experiments.building.preference import PreferencePlanner
from cmtrees.experiments.loading import beside_recipes
from cmtrees.experiments.recipe import (
    ONE_BRACKET,
    STUDENT,
    Cell,
    Choice,
    Ingredient,
    Material,
    Recipe,
    StudentSetup,
)
from cmtrees.experiments.steps import Notes, Report, Step, identity
from cmtrees.languages import load_pair
from cmtrees.parsers.settings import Ablation, ablate
from cmtrees.pipeline.corpus import corpus_files, find_corpus, is_corpus_name
from cmtrees.pipeline.models import PROJECTION

_IN_DATA = "data:"


class Planner:
    """Planning fetches and hashes the corpora, so a missing one is found before any work."""

    def __init__(self, recipe: Recipe, data_folder: PathLike | None, report: Report) -> None:
        self._recipe, self._data_folder = recipe, data_folder
        self.inputs: set[Path] = set()
        self._hash = cache(self._noted_hash)
        # Each source of a blend asks for its teacher, which may have been taught in its turn.
        self._model = cache(self._plan_model)
        self._corpus_files = cache(partial(corpus_files, data=data_folder, report=report))
        self._preference = PreferencePlanner(recipe, self._files, self._hash)

    def _noted_hash(self, path: Path) -> str:
        self.inputs.add(path)
        return file_hash(path)

    def target(self, name: str) -> Step:
        """The step whose folder is one of the recipe's `targets`."""
        recipe = self._recipe
        if setup := recipe.parsers.get(name):
            return self._model(name, setup.data or "", setup.material)
        if name == STUDENT and recipe.student:
            return self._student(recipe.student)
        return self._preference.language(name)

    def steps(self, cell: Cell) -> list[Step]:
        """One for each seed. There is none where the measure does not apply."""
        tested = cell.test or cell.data
        if cell.is_of_preference:
            return self._preference.steps(cell)
        if cell.is_of_mixing:
            return [self._mixing(cell)]
        if cell.parser == ONE_BRACKET and cell.measure != "unlabelled_f1":
            return []
        if cell.style == "flat" and cell.measure == "converted_f1":
            return []
        test = self._treebank(tested, cell.split, cell, cell.parser)
        if cell.is_statistic:
            make = treebanks.make_statistics
            return [Step("statistics", f"measure {test.title}", {}, make, {"treebank": test})]
        if cell.parser == ONE_BRACKET:
            title = f"score one bracket on {test.title}"
            return [Step("scores", title, {}, parsing.make_one_bracket_scores, {"test": test})]
        steps, data = [], self._recipe.data.get(tested)
        # As `parse --pair` does, the parser is told which languages the text may be in.
        pair = data.language if data and "-" in (data.language or "") else None
        told = {"pair": pair, "counts": parsing.COUNTS_VERSION}
        for seed in range(self._recipe.repeats if cell.repeat else 1):
            model = self._model(cell.parser or "", cell.data, cell, cell.without, seed)
            needs, title = {"model": model, "test": test}, f"score {model.title} on {test.title}"
            if model.settings["setup"].kind == "pat":
                decoding: Notes = {"cycles": cell.cycles, "gold_upos": cell.gold_upos}
                score = partial(parsing.make_pat_scores, pair, **decoding)
                title += f", cycles {cell.cycles}"
                steps.append(Step("scores", title, {"decoding": decoding} | told, score, needs))
            else:
                score = partial(parsing.make_span_scores, pair)
                steps.append(Step("scores", title, told, score, needs))
        return steps

    def _mixing(self, cell: Cell) -> Step:
        data = self._recipe.data[cell.data]
        pair, theories = data.pair or "", tuple(sorted({*cell.theories}))
        plan: Notes = {"pair": pair, "theories": theories, "k": data.k, "safeguard": cell.safeguard}
        without = f" without {cell.safeguard}" if cell.safeguard else ""
        return Step(
            "mixing",
            f"mix {cell.data} under {'+'.join(theories)}{without}",
            {"plan": plan, "release": version("cmtrees")},
            partial(naturalness.make_measures, **plan),
            {"pairs": self._pairs(cell.data, cell.split, pair)},
        )

    def _plan_model(
        self, name: str, data: str, material: Material, without: Sequence[str] = (), seed: int = 0
    ) -> Step:
        setup, student = self._recipe.parsers[name], self._recipe.student
        if student and name in student.parsers:
            make = partial(distilling.make_pupil, name)
            named: Notes = {"setup": setup, "name": name}
            return Step("model", name, named, make, {"student": self._student(student)})
        settings: Any = setup.settings
        settings = ablate(settings, list(map(Ablation, without))) if without else settings
        setup = replace(setup, settings=settings, training=replace(setup.training, seed=seed))
        train, dev = (self._treebank(data, split, material, name) for split in SPLITS[:2])
        named, needs = self._parser_named(setup.start_from, "start")
        named |= {"encoder": identity(settings.inputs.encoder, self._hash)}
        return Step(
            "model",
            f"{' without '.join((name, *without))}, seed {seed}, from {train.title}",
            {"setup": replace(setup, data=None, start_from=None)} | named,
            partial(parsing.make_model, setup),
            {"train": train, "dev": dev} | needs,
        )

    def _student(self, student: StudentSetup) -> Step:
        recipe, needs = self._recipe, {}
        parsers = {name: recipe.parsers[name] for name in student.parsers}
        for name, setup in parsers.items():
            needs[f"{name} dev"] = self._treebank(setup.data or "", "dev", setup.material, name)
        for number, source in enumerate(student.sources):
            if source.data in recipe.data and (pair := recipe.data[source.data].pair):
                needs[f"pairs {number}"] = self._pairs(source.data, "train", pair)
                continue
            for name in source.parsers:
                step = self._treebank(source.data, "train", parsers[name].material, name)
                # Where PaT has gold trees, the span parser has the large one's.
                if (parsers[source.parsers[0]].kind, parsers[name].kind) == ("pat", "span"):
                    teacher = str(recipe.models.parser)
                    make = partial(distilling.make_parsed, teacher)
                    settings = {"teacher": identity(teacher, self._hash)}
                    step = Step(
                        "treebank", f"parse {step.title}", settings, make, {"treebank": step}
                    )
                needs[f"{name} {number}"] = step
        teach = partial(distilling.make_student, student, parsers)
        return Step("student", "the small models", {"setup": [student, parsers]}, teach, needs)

    def _parser_named(self, name: str | None, role: str) -> tuple[Notes, dict[str, Step]]:
        """What a step's settings and needs gain from a parser of the recipe, or a saved one."""
        if name not in self._recipe.parsers:
            return ({role: identity(name, self._hash)} if name else {}), {}
        return {}, {role: self.target(name)}

    def _blend(self, name: str, split: Split, material: Material) -> Step:
        blend = self._recipe.blends[name]
        plans = [self._pool_plan(source) for source in blend.sources]
        needs = {str(n): self._pool(one, plans[n]) for n, one in enumerate(blend.sources)}
        options = blend, plans, split, material.style == "flat"
        title = f"{name} {split} ({material.style})"
        return Step("treebank", title, {"blend": options}, partial(make_blend, *options), needs)

    def _pool_plan(self, source: Ingredient) -> pools.PoolPlan:
        data = self._recipe.data[source.data]
        own = data.pair or data.language or "en"
        pair = source.pair or (own if "-" in own or own == "en" else f"en-{own}")
        choice = Choice(**{name: getattr(source, name) for name in field_names(Choice)})
        return pools.PoolPlan(pair, data.language, data.columns, choice, data.relabel)

    def _pool(self, source: Ingredient, plan: pools.PoolPlan) -> Step:
        data, title = self._recipe.data[source.data], f"{source.data} ({source.sentences})"
        named, needs = self._parser_named(source.teacher, "teacher")
        settings: Notes = {"plan": plan, "release": version("cmtrees")} | named
        if data.pair and source.teacher:
            projected = replace(source, teacher=None, keep=1.0)
            needs["pool"] = self._pool(projected, self._pool_plan(projected))
            return Step("pool", title, settings, partial(pools.make_retaught, plan), needs)
        if data.pair:
            needs = {"pairs": self._pairs(source.data, "train", data.pair)}
            return Step("pool", title, settings, partial(pools.make_generated, plan), needs)
        self._check_named(source.data, "train")
        files, donors = (
            [file for name in names for file in self._side(name, data.language)]
            for names in (data.train, source.words_from)
        )
        settings |= {"files": list(map(self._hash, files + donors)), "size": data.train_size}
        make = partial(pools.make_given, plan, files, donors, data.train_size)
        return Step("pool", title, settings, make, needs)

    def _side(self, source: str, language: str | None) -> tuple[Path, ...]:
        """A source's files. Of parallel text, that is the side in this language."""
        if is_corpus_name(source) and find_corpus(source)[0].is_parallel_text:
            return self._files(source, f"en-{language}")[1:]
        return self._files(source, None)

    def _treebank(self, name: str, split: Split, material: Material, parser: str | None) -> Step:
        """With no `parser` to read it, it is only measured."""
        if name in self._recipe.blends:
            return self._blend(name, split, material)
        data = self._recipe.data[name]
        if data.pair is None:
            return self._given(name, split, parser)
        generation = treebanks.TreebankPlan(
            pair=data.pair, sentences=material.sentences, dependencies=material.style == "flat"
        )
        facts: list[str] = [material.sentences, material.style]
        if material.sentences == "mixed":
            generation = replace(generation, theories=tuple(sorted({*material.theories})), k=data.k)
            facts.append("+".join(generation.theories))
        has_translation = material.sentences in ("mixed", "unmixed")
        if material.romanize and has_translation and load_pair(data.pair).romanizer:
            generation = replace(generation, romanize=material.romanize)
            facts.append(f"{material.romanize:.0%} romanised")
        max_trees = data.max_trees if split == "train" else None
        return Step(
            "treebank",
            f"{name} {split} ({', '.join(facts)})",
            {"generation": generation, "max_trees": max_trees, "release": version("cmtrees")},
            partial(treebanks.make_generated, generation, max_trees),
            {"pairs": self._pairs(name, split, data.pair)},
        )

    def _given(self, name: str, split: Split, parser: str | None) -> Step:
        data = self._recipe.data[name]
        self._check_named(name, split)
        files = [file for source in data.named(split) for file in self._files(source, None)]
        hashes = [self._hash(file) for file in files]
        setup = self._recipe.parsers.get(parser or "")
        if setup and setup.kind == "pat" and treebanks.holds_brackets(files[0]):
            raise CmtreesError(f"{files[0]} holds bracketed trees. Give PaT dependency trees.")
        if split == "train" and parser:
            for source in (*data.dev, *data.test):
                if any(self._hash(file) in hashes for file in self._files(source, None)):
                    raise CmtreesError(f"data.{name} trains on {source}. Hold it out.")
        # A masked sentence cannot be parsed, but its tree can be measured.
        options = data.size(split), data.normalised, parser is None
        restyle = data.restyle and split == "train"
        return Step(
            "treebank",
            f"{name} {split}{', for statistics' if parser is None else ''}",
            {"files": hashes, "options": options} | ({"restyle": True} if restyle else {}),
            partial(treebanks.make_given, files, *options, restyle),
        )

    def _pairs(self, name: str, split: Split, pair: str) -> Step:
        data, models = self._recipe.data[name], self._recipe.models
        if data.projection:
            models = replace(models, translation_parser=PROJECTION)
        parser = models.for_translation(load_pair(pair)).translation_parser
        analyses = {} if parser == PROJECTION else {"analyses": identity(parser, self._hash)}
        own = self._texts(name, split)
        # Two splits of the same text share no sentence, so only named ones need comparing.
        held_out = [
            text
            for later in SPLITS[SPLITS.index(split) + 1 :]
            if data.named(later) or (data.named(split) and data.text)
            for text in self._texts(name, later)
        ]
        selection = texts.Selection(
            pair=pair,
            size=data.size(split),
            max_words=None if split == "test" else data.max_words,
            tokenized=data.tokenized,
            translate=data.translate,
            split_turns=data.split_turns,
        )
        signature = models_signature(pair, models, translate=data.translate, hash_file=self._hash)
        contents = [
            [[text.split, *map(self._hash, text.files)] for text in some]
            for some in (own, held_out)
        ]
        return Step(
            "pairs",
            f"{name} {split}",
            {"texts": contents, "selection": selection, "models": signature} | analyses,
            partial(texts.make_pairs, own, held_out, selection, models, signature),
        )

    def _texts(self, name: str, split: Split) -> list[texts.Text]:
        data = self._recipe.data[name]
        self._check_named(name, split)
        if named := data.named(split):
            return [texts.Text(self._files(source, data.pair)) for source in named]
        found = []
        for source in data.text:
            corpus, part = find_corpus(source) if is_corpus_name(source) else (None, None)
            if part is not None:
                raise CmtreesError(f"data.{name}.text is split for you. Leave out :{part}.")
            # The catalogue's own splits also keep a corpus's twins together.
            if corpus and corpus.is_parallel_text:
                found.append(texts.Text(self._files(f"{source}:{split}", data.pair)))
            else:
                found.append(texts.Text(self._files(source, data.pair), split))
        return found

    def _check_named(self, name: str, split: Split) -> None:
        data = self._recipe.data[name]
        if not data.named(split) and not data.text:
            key, files = ("text", "ENGLISH,TRANSLATION") if data.pair else (split, "FILE")
            raise CmtreesError(
                f"data.{name} names no corpus for its {split} split. "
                f"Name yours with --set data.{name}.{key}={files}."
            )

    def _files(self, source: str, pair: str | None) -> tuple[Path, ...]:
        if is_corpus_name(source):
            return tuple(self._corpus_files(source, pair=pair))
        if source.startswith(_IN_DATA):
            path = Path(self._data_folder or "", source.removeprefix(_IN_DATA))
            if not (found := sorted(path.parent.glob(path.name))):
                raise NotDownloadableError(f"{path} is not there. Name its folder with --data.")
            return tuple(found)
        if (own := beside_recipes(source)) != Path(source):
            return (own,)
        names = [source] if Path(source).exists() else source.split(",")
        return tuple(Path(name.strip()).expanduser() for name in names)
