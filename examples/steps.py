"""The single steps of cmtrees, from Python. Run it from the top of a clone."""

import random
import tempfile

import cmtrees
from cmtrees import steps
from cmtrees.drawing import latex_document, tree_latex, tree_svg
from cmtrees.training import Training, train_pat

# A pair with its own tree and links needs no model. This is the code-mixed paper's example.
tree = cmtrees.parse_tree(
    "(S (NP (PRP We)) (VP (MD will) (VP (VB present) (NP (DT a) (NN paper)) (NP (NN today)))))"
)
links = ((0, 0), (1, 5), (2, 4), (3, 2), (4, 3), (5, 1))
pair = cmtrees.SentencePair(tree.words(), tuple("हम आज एक पेपर प्रस्तुत करेंगे".split()), tree, links)
sentences = list(cmtrees.generate([pair], pair="en-hi", k=None))
assert len(sentences) == 14
verdict = cmtrees.explain(pair, "हम will present एक पेपर आज", pair="en-hi")
assert "NP_h would stand under VP_e" in verdict.rule


# Any object with the right method can stand in for a model.
class InOrder:
    def align(self, pairs):
        return [[(i, i) for i in range(min(map(len, sides)))] for sides in pairs]


own = cmtrees.Models(parser="small-english-span", aligner=InOrder())
for one in cmtrees.generate([("dogs see cats", "perros ven gatos")], pair="en-es", models=own):
    print(cmtrees.format_sentence(one, "tagged"), end="")

# Word links. `align_pairs` fills them into a stream from `read_pairs`.
aligner = steps.load_aligner("small")
assert aligner.align([(["red", "car"], ["coche", "rojo"])]) == [((0, 1), (1, 0))]

# Roman letters: the usual spelling, one that people use, and a loan's English one.
assert steps.romanize("नहीं") == "nahi"
print(steps.romanize("नहीं", rng=random.Random(2)))
assert steps.romanize("डिज़ाइन", english=["a", "new", "design"]) == "design"
assert steps.sounds_like("पेपर", "papers")

# `highlight` counts words as a slice does, and boxes the node that covers just those.
svg = tree_svg(sentences[0].tree, highlight=(0, 1))
latex = latex_document([tree_latex(sentences[0].tree)])

# Statistics. `summary()` is what `stats --json` prints for one file.
treebank = "examples/treebank/train.conllu"
print(steps.corpus_statistics(treebank).summary()["sentences"])
print(steps.Mixing(one.languages for one in steps.read_mixed(treebank)).code_mixing_index)
assert steps.switch_point_fraction(["hi", "en", None, "en"]) == 0.5

# Scores. `summarise` gives what `evaluate --json` prints.
evaluation = steps.evaluate(treebank, treebank)
assert evaluation.total().las == evaluation.sentences[0].counts.las == 100
report = steps.evaluation_report(evaluation, summary=steps.summarise(evaluation))

# Training takes any iterable of trees.
trees = list(cmtrees.read_dependencies(treebank))
with tempfile.TemporaryDirectory() as folder:
    training = Training(epochs=1)
    train_pat(trees[:6], trees[6:], folder, start_from="small-mixed-pat", training=training)
    print(cmtrees.flatten(cmtrees.load_parser(folder).parse([["kya", "scene", "hai"]])[0]))
