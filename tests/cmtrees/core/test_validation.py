import subprocess
import sys
from dataclasses import dataclass, field
from typing import Literal

import pytest

from cmtrees import CmtreesError, InputError
from cmtrees.core.validation import WordSet, read_settings


@dataclass(frozen=True)
class Part:
    size: int
    share: float = 1.0

    def __post_init__(self):
        if self.size == 13:
            raise CmtreesError("that size is unlucky. Choose another.")


@dataclass(frozen=True)
class Whole:
    parts: tuple[Part, ...] = ()
    words: dict[Literal["nouns", "verbs"], WordSet] = field(default_factory=dict)
    names: tuple[str, ...] = ()
    ends: tuple[int, int] | None = None
    quiet: bool = True


def test_values_take_their_types(write):
    text = 'names = "a"\nquiet = false\nparts = {size = 0, share = 0}\nwords.nouns = "Ice_Cream"'
    whole = read_settings(write("a.toml", text), Whole)
    assert whole == Whole((Part(0, 0.0),), {"nouns": {"ice cream"}}, ("a",), None, False)
    assert isinstance(whole.parts[0].share, float)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[parts]]\nsiz = 1", "line 2: parts, item 1.siz: there is no setting 'siz'. Perhaps"),
        ("[[parts]]\nshare = 1", "line 2: parts, item 1: size is missing. Add it."),
        ("[[parts]]\nsize = 13", "line 2: parts, item 1: that size is unlucky. Choose another."),
        ("[[parts]]\nsize = 1\nshare = nan", "line 3: parts, item 1.share: it is nan. Give a"),
        ("[[parts]]\nsize = 1\nshare = true", "it is True. Give a number."),
        ('[[parts]]\nsize = "1"', "it is '1'. Give a whole number."),
        ("parts = 3", "it is 3. Give a section."),
        ("quiet = 1", "line 1: quiet: it is 1. Give true or false."),
        ("ends = [1, 2, 3]", "ends: it is [1, 2, 3]. Give a list of length 2."),
        ('[words]\nnoun = "a"', "line 2: words.noun: there is no setting 'noun'"),
    ],
)
def test_a_fault_has_its_line_key_cause_and_cure(write, text, message):
    with pytest.raises(InputError) as error:
        read_settings(write("a.toml", text), Whole)
    assert error.value.path.endswith("a.toml") and message in str(error.value)


def test_loading_a_language_does_not_pay_for_the_whole_of_pydantic():
    code = "import sys, cmtrees.languages as l; l.load_pair('en-hi')\n"
    code += "exit('pydantic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
