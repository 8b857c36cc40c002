import re
from dataclasses import is_dataclass
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from cmtrees.core.tagsets import Upos
from cmtrees.core.validation import TomlFile, read_settings
from cmtrees.generators.romanization.by_rule import SpellingRules
from cmtrees.generators.romanization.spelling import SpellingData
from cmtrees.generators.styles.manners import Manners
from cmtrees.generators.words.affixes import Affixes
from cmtrees.generators.words.usage import Usage
from cmtrees.languages import built_in_languages
from cmtrees.languages.convention_rules import Conventions
from cmtrees.languages.loading import EXPLAINED
from cmtrees.languages.profiles import _Profile
from cmtrees.languages.word_order import WordOrder

FILES = {
    "profile": _Profile, "conventions": Conventions, "affixes": Affixes, "mixing": Usage,
    "style": Manners, "order": WordOrder, "spelling": SpellingData,
    "spelling-by-rules": SpellingRules,
}  # fmt: skip


def keys_of(kind, value, above=()):
    """Each key that the type allows, with its type. The example's own stand for free names."""
    origin, parts = get_origin(kind), get_args(kind)
    if is_dataclass(kind):
        named = get_type_hints(kind)
    elif origin is dict and get_args(parts[0]) and Upos not in parts:
        named = dict.fromkeys(get_args(parts[0]), parts[1])
    else:
        named = {}
        if origin is dict and is_dataclass(parts[1]):
            name = next(iter(value))
            yield from keys_of(parts[1], value[name], (*above, name))
        elif origin is tuple and is_dataclass(parts[0]):
            yield from keys_of(parts[0], value[0], (*above, 0))
        elif parts and is_dataclass(parts[0]):
            yield from keys_of(parts[0], value, above)
    for key, own in named.items():
        assert key in value, f"{(*above, key)} is not shown"
        if not is_dataclass(own):
            yield (*above, key), own
        yield from keys_of(own, value[key], (*above, key))


@pytest.mark.parametrize("name", FILES)
def test_every_key_is_shown_under_a_comment(name):
    path = EXPLAINED / f"{name}.toml"
    read_settings(path, FILES[name])
    file, text = TomlFile(path), path.read_text("utf-8")
    keys = dict(keys_of(FILES[name], file.settings))
    assert keys
    for key, kind in keys.items():
        assert text.split("\n")[file._line_of(key) - 2].startswith("# "), key
        if get_origin(kind) is Literal and kind != Upos:
            assert all(re.search(rf"#.*\b{choice}\b", text) for choice in get_args(kind)), key


def test_every_file_of_a_built_in_folder_is_explained():
    used = {path.stem for one in built_in_languages() for path in one.folder.glob("*.toml")}
    assert used <= FILES.keys() == {path.stem for path in EXPLAINED.glob("*.toml")}
