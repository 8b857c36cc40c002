import pytest

from cmtrees.pipeline.sentences import TextInput

read_sentences = TextInput(tokenized=True).read


def forms(path):
    return [s.tokens or None for s in read_sentences(path)]


@pytest.mark.parametrize(
    "content",
    [
        "(ROOT (S (NN a) (NN -LRB-)))\n",
        "\ufeff\r\n( (S (NP-SBJ (-NONE- *))\r\n  (NN a)\r\n  (NN -LRB-)) )\r\n",
        "# sent_id = x\n1\ta\t_\t_\t_\t_\t_\t_\t_\t_\n2\t(\t_\t_\t_\t_\t_\t_\t_\t_\n",
        "a -LRB-",
    ],
)
def test_the_format_is_told_from_the_content(write, content):
    assert forms(write("input.txt", content)) == [("a", "(")]


@pytest.mark.parametrize("line", ["(Loud applause)", "(see (a) below)", "# 1 fan", "(", "1\tgo"])
def test_text_that_starts_like_a_treebank_is_text(write, line):
    assert forms(write("input.txt", f"{line}\nok\n")) == [tuple(line.split()), ("ok",)]


def test_every_line_keeps_its_place(write):
    content = "a\u2028b\n\n".encode() + b"caf\xe9\n" + b"7 " * 2001 + b"\nlast\n"
    sentences = list(read_sentences(write("input.txt", content)))
    assert [s.tokens or None for s in sentences] == [
        ("a", "b"), None, None, None, ("last",)
    ]  # fmt: skip
    assert [s.fault and s.fault.line for s in sentences] == [None, None, 3, 4, None]
    assert sentences[4].dependencies.comment_value("sent_id") == "5"


def test_raw_text_keeps_its_spacing(write):
    text = "I don't know (really), Sam."
    (sentence,) = TextInput().read(write("a.txt", text))
    assert sentence.tokens[:3] == ("I", "do", "n't")
    assert sentence.dependencies.comment_value("text") == text


def test_raw_text_is_never_taken_for_masked_words(write):
    assert forms(write("a.txt", "_ _ _\n")) == [("_", "_", "_")]
