"""Punctuation as people use it, and the emoji, handles and links of posts."""

from random import Random

from cmtrees.generators.styles.drafts import Draft, DraftWord
from cmtrees.languages.language import Language

_EMOJI = (
    "😂 😂😂 😭 😍 🙏 😊 😜 ❤️ 😒 👍 🔥 😎 😡😡 🙈 💔 😤😤😤 "
    ":) :( :D :P ;) xD <3 :-) ^_^ :/ -_- :3 :')"
)
_CLOSERS = {"?": "? ?? ??? ?!", "": ". .. ... .... ! !! !!!"}
_SYLLABLES = "ra ni sa mo ka vi de lu an jo the real its mr x 07 _ 123 official".split()


def mark(form: str, head: DraftWord, tag: str = ".") -> DraftWord:
    return DraftWord(form, "PUNCT", "punct", head, tag=tag)


def drop_final_marks(draft: Draft) -> None:
    for word in draft[draft.end :]:
        if word.form not in "\"'”’)":
            draft.drop(word)


def repunctuate(draft: Draft, language: Language, rng: Random, *, spoken: bool) -> None:
    if rng.random() < (0.75 if spoken else 0.4):
        for word in [word for word in draft if word.form in (",", "¿", "¡")]:
            draft.drop(word)
    if (draw := rng.random()) < (0.2 if spoken else 0.65):
        closers = _CLOSERS["?" if draft[-1].form == "?" else ""].split()
        drop_final_marks(draft)
        if draw < 0.25 and not spoken:
            draft.add(len(draft), mark(rng.choice(closers), draft.root))
    if rng.random() < 0.7:
        for word in draft:
            word.form = "." if word.form == language.tokenize.full_stop else word.form


def quote(draft: Draft, rng: Random) -> None:
    form, root = rng.choice('"""\''), draft.root
    draft.add(0, mark(form, root, "``"))
    draft.add(len(draft), mark(form, root, "''"))


def add_post_marks(draft: Draft, rng: Random) -> None:
    """Handles are made up of syllables, and links lead to a domain that is kept for examples."""
    root, name = draft.root, "".join(rng.choices(_SYLLABLES, k=rng.randint(3, 5)))
    topics = [word.form.title() for word in draft if word.form.isascii() and word.form.isalpha()]
    if rng.random() < 0.17:
        draft.add(len(draft), DraftWord(rng.choice(_EMOJI.split()), "SYM", "discourse", root))
    if rng.random() < 0.06:
        draft.add(0, DraftWord(f"@{name}", "PROPN", "vocative", root))
    if topics and rng.random() < 0.06:
        topic = "".join(rng.choices(topics, k=rng.randint(1, 2)))
        draft.add(len(draft), DraftWord(f"#{topic}", "PROPN", "discourse", root))
    if rng.random() < 0.02:
        link = f"https://example.com/{rng.getrandbits(32):x}"
        draft.add(len(draft), DraftWord(link, "SYM", "discourse", root))
