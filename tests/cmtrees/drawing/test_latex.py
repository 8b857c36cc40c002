import re
import shutil
import subprocess

import pytest

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.trees import Tree
from cmtrees.drawing import dependency_latex, latex_document, paired_latex, tree_latex

AWKWARD = r"\input{x}", "&", "50%", "#a_b", "$^^41~", "]", "a,b=c", "}"
TREE = Tree("S", tuple(Tree("X_e", word=word) for word in AWKWARD))
ARCS = DependencyTree(tuple(Word(w, head=i, deprel=w) for i, w in enumerate(AWKWARD)))
PICTURES = tree_latex(TREE), dependency_latex(ARCS), paired_latex(TREE, TREE, [(0, 1)])


@pytest.mark.parametrize("picture", PICTURES)
def test_words_stay_text(picture):
    assert not re.search(r"\\input|[%#$^~]|(?<!\\)[&_]", picture)
    spelled = re.sub(r"\\symbol\{(\d+)\}", lambda match: chr(int(match[1])), picture)
    assert all(f"{{{word}}}" in spelled.replace("\\_", "_") for word in AWKWARD)


def test_devanagari_gets_its_font_and_a_switch_its_mark():
    tree = Tree("NP", (Tree("JJ_e", word="new"), Tree("NN_h", word="किताब!")))
    assert r"[{\cmswitch\textcolor{cmorange}{\cmdeva{किताब}!}}" in tree_latex(tree)


def test_arcs_run_from_head_to_dependent():
    latex = dependency_latex(ARCS)
    assert re.findall(r"\\depedge\[.*?\]\{(\d)\}\{(\d)\}", latex)[:2] == [("1", "2"), ("2", "3")]
    assert re.findall(r"\\deproot\[.*?\]\{(\d)\}", latex) == ["1"]


def test_the_document_compiles(tmp_path):
    if not all(map(shutil.which, ("xelatex", "kpsewhich", "pdftotext"))):
        pytest.skip("XeLaTeX or pdftotext is not installed")
    packages = ["standalone.cls", "forest.sty", "tikz-dependency.sty"]
    if subprocess.run(["kpsewhich", *packages], capture_output=True).returncode:
        pytest.skip("the LaTeX packages are not installed")
    (tmp_path / "a.tex").write_text(latex_document(PICTURES), encoding="utf-8")
    options = {"cwd": tmp_path, "check": True, "capture_output": True, "text": True}
    subprocess.run(["xelatex", "-interaction=nonstopmode", "a.tex"], **options)
    pages = subprocess.run(["pdftotext", "a.pdf", "-"], **options).stdout.split("\f")[:-1]
    assert [r"\input{x}" in page and "50%" in page for page in pages] == [True] * 3
