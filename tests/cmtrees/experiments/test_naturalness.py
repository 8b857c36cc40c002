"""The measures against people's sentences, and a judge's sheet, on three toy pairs."""

from cmtrees.experiments import Experiment, load_recipes

ATTESTED = """en\tes\tmixed
dogs see cats\tperros ven gatos\tperros ven cats
birds hear cows\tpájaros oyen vacas\tbirds hear vacas
bears fear foxes\tosos temen zorros\tfoxes osos temen
"""
RECIPE = """
marks = ["marks.tsv"]
[data.es]
pair = "en-es"
test = "data:attested.tsv"
[tables.all]
data = "es"
theories = "natural"
columns = [{ name = "Allowed", measure = "allowed" }, { name = "Said", measure = "would_say" }]
rows = [{ name = "Ours" }]
"""


def test_people_s_sentences_are_counted_and_marks_come_back_by_id(toy, write, tmp_path):
    write("attested.tsv", ATTESTED)
    write("people.toml", RECIPE)

    def run(marks):
        write("marks.tsv", marks)
        experiment = Experiment(*load_recipes(["people.toml"]), toy.folder, data=tmp_path)
        return experiment.run()["tables"][0]["rows"][0]["cells"], experiment.sheet_file

    (allowed, said), sheet = run("")
    assert round(allowed["value"], 1) == 66.7
    assert said["missing"] == "3 to judge"
    ids = [line.split("\t")[0] for line in sheet.read_text().splitlines()[1:]]
    marks = "".join(f"{name}\t1\t{mark}\n" for name, mark in zip(ids, "100", strict=True))
    assert round(run(marks)[0][1]["value"], 1) == 33.3
