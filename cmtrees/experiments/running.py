"""Running a recipe's steps, and writing its results after each table."""

import json
from collections.abc import Collection
from importlib.metadata import version
from pathlib import Path

from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.core.validation import within
from cmtrees.corpora.fetching import NotDownloadableError
from cmtrees.experiments.figures import Figure, difference, figure, mixing_figure
from cmtrees.experiments.judging import read_marks, sentences_to_judge, write_sheet
from cmtrees.experiments.loading import beside_recipes
from cmtrees.experiments.markdown import Results, format_results
from cmtrees.experiments.planning import Planner
from cmtrees.experiments.recipe import Cell, Recipe, Row, Table
from cmtrees.experiments.steps import Report, Step, Store, in_order, write_json
from cmtrees.io.output import naming_failures, open_output, refuse_overwrites
from cmtrees.pipeline.corpus import credit, find_corpus, is_corpus_name

_FORMAT_VERSION = 1


class Experiment:
    """A recipe with its folder, which any number of recipes and sizes may share.

    `data` is a folder that stands in for the corpora's downloads.
    """

    def __init__(
        self,
        recipe: Recipe,
        folder: PathLike,
        *,
        data: PathLike | None = None,
        report: Report | None = None,
    ) -> None:
        if Path(folder).is_file():
            raise InputError(folder, None, "it is a file", "Name a folder for the results")
        self.recipe = recipe
        stem = f"{recipe.name}-{recipe.size}" if recipe.size else recipe.name
        self.markdown_file, self.json_file = (Path(folder, stem + end) for end in (".md", ".json"))
        self.sheet_file = Path(folder, f"{stem}-to-judge.tsv")
        marks = list(map(beside_recipes, recipe.marks))
        self._marks = read_marks(marks)
        self._store = Store(Path(folder, "steps"))
        self._report = report or (lambda message: None)
        self._steps: dict[Cell, list[Step]] = {}
        self._figures: dict[tuple[Cell, ...], Figure] = {}
        self._missing: list[str] = []
        planner = Planner(recipe, data, self._report)
        with within(recipe.name):
            for cell in recipe.cells():
                try:
                    self._steps[cell] = planner.steps(cell)
                except NotDownloadableError as error:
                    if (note := f"Some cells are left empty: {error}") not in self._missing:
                        self._missing.append(note)
                        self._report(note)
        refuse_overwrites(
            inputs=[("", path) for path in (*planner.inputs, *marks)],
            outputs=[
                ("the results in", path)
                for path in (self.markdown_file, self.json_file, self.sheet_file)
            ],
        )

    def steps(self, tables: Collection[str] | None = None) -> list[Step]:
        """The steps of these tables, or of all, in the order in which they run."""
        cells = self.recipe.cells(tables)
        steps = in_order(step for cell in cells for step in self._steps.get(cell, ()))
        # A model is scored straight after its training, while it is loaded only once.
        place = {step.name: number for number, step in enumerate(steps)}
        return in_order(sorted(steps, key=lambda step: place[step.needs.get("model", step).name]))

    def is_done(self, step: Step) -> bool:
        return self._store.is_done(step)

    def run(self, *, tables: Collection[str] | None = None, device: str | None = None) -> Results:
        """Do the steps that are not yet done. The results hold every cell that is finished."""
        self._notice_changes()
        steps = self.steps(tables)
        done = sum(map(self.is_done, steps))
        self._report(f"{self.recipe.name}: {done} of {len(steps)} steps are done already.")
        # An earlier run's results stay until this one has a table to put in their place.
        if not self.json_file.exists() or 0 < done == len(steps):
            self._write()
        if not steps:
            cause = f"no cell of {self.recipe.name} can be filled"
            raise CmtreesError(f"{cause}, so no result is replaced. Give it the corpora it names.")
        for table in self.recipe.tables:
            wanted = tables is None or table.name in tables
            pending = [one for one in self.steps([table.name]) if wanted and not self.is_done(one)]
            self._store.run_all(pending, steps, device, self._report)
            if pending:
                self._write()
        self._write_sheet()
        return self.results()

    def _write_sheet(self) -> None:
        unmarked = {
            sentence
            for cell, steps in self._steps.items()
            if cell.is_judged and self.is_done(steps[0])
            for sentence in sentences_to_judge(cell, self._store.folder(steps[0]))
            if sentence.id not in self._marks
        }
        if unmarked and self.sheet_file.exists() and read_marks([self.sheet_file]):
            self._report(f"{self.sheet_file} has marks in it. Rename it, and name it in `marks`.")
        elif unmarked:
            write_sheet(self.sheet_file, unmarked)
            self._report(f"{len(unmarked):,} sentences wait for a judge in {self.sheet_file}.")

    def _notice_changes(self) -> None:
        try:
            earlier = {step["name"] for step in json.loads(self.json_file.read_bytes())["steps"]}
        except (FileNotFoundError, KeyError, TypeError, ValueError):
            return
        if stale := earlier - {step.name for step in self.steps()}:
            self._report(
                f"The recipe, its data or its models have changed since the last run: "
                f"{len(stale)} of that run's {len(earlier)} steps no longer apply."
            )

    def _write(self) -> None:
        results = self.results()
        with naming_failures(self.json_file):
            self.json_file.parent.mkdir(parents=True, exist_ok=True)
        write_json(self.json_file, results)
        with open_output(self.markdown_file) as stream:
            stream.write(format_results(results))

    def results(self) -> Results:
        """Plain data, as the JSON file holds it."""
        recipe = self.recipe
        return {
            "format": _FORMAT_VERSION,
            "release": version("cmtrees"),
            "recipe": recipe.name,
            "size": recipe.size,
            "title": recipe.title,
            "note": recipe.note,
            "missing": self._missing,
            "credits": _credits(recipe),
            "tables": [self._table(table) for table in recipe.tables],
            "steps": [
                {"name": s.name, "kind": s.kind, "title": s.title, "result": self._store.notes(s)}
                for s in self.steps()
            ],
            "settings": recipe.settings,
        }

    def _table(self, table: Table) -> Results:
        rows = {row.name: row for row in table.rows}

        def cells(row: Row) -> list[Figure]:
            sources = [rows[name] for name in row.difference] or [row]
            return [
                self._figure(tuple(source.cells[index] for source in sources))
                | {"published": published}
                for index, published in enumerate(row.published)
            ]

        return {
            "name": table.name,
            "title": table.title,
            "note": table.note,
            "columns": table.columns,
            "rows": [{"name": row.name, "cells": cells(row)} for row in table.rows],
        }

    def _figure(self, cells: tuple[Cell, ...]) -> Figure:
        """One cell's figure, or the difference of two."""
        if not all(cell in self._steps for cell in cells):
            return {"missing": "no data"}
        steps = [self._steps[cell] for cell in cells]
        if not all(steps):
            return {"missing": "n/a"}
        if not all(self.is_done(step) for some in steps for step in some):
            return {"missing": "not run"}
        if cells not in self._figures:
            if len(cells) == 2:
                found = difference(cells[0], steps[0], steps[1], self._store)
            elif cells[0].is_of_mixing:
                found = mixing_figure(cells[0], self._store.folder(steps[0][0]), self._marks)
            else:
                found = figure(cells[0], steps[0], self._store)
            self._figures[cells] = found | {"steps": [step.name for some in steps for step in some]}
        return self._figures[cells]


def _credits(recipe: Recipe) -> list[str]:
    sources = [
        s for one in recipe.data.values() for s in (*one.text, *one.train, *one.dev, *one.test)
    ]
    for setup in recipe.preference.values():
        sources += setup.mixed + setup.parallel + setup.english + setup.spellings + setup.test
    return sorted({credit(find_corpus(name)[0]) for name in filter(is_corpus_name, sources)})
