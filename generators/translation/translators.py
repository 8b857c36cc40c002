"""Machine translation, for users who have no parallel text."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import Any

from cmtrees.core.errors import CmtreesError
from cmtrees.generators.translation.replies import in_language
from cmtrees.languages import load_language
from cmtrees.languages.language import Language
from cmtrees.neural.hub import from_hub, read_tokenizer

_MAX_SUBWORDS = 510
_BATCH_SUBWORDS = 512


class Translator:
    """A sequence-to-sequence model, decoded greedily so that its output never varies."""

    def __init__(
        self, model: Any, tokenizer: Any, language: Language, prefix: str, target: int | None
    ) -> None:
        """It writes `language`. A model of many languages must begin with the token `target`."""
        self._model = model
        self._tokenizer = tokenizer
        self._language, self._prefix = language, prefix
        self._forced = {} if target is None else {"forced_bos_token_id": target}

    def translate(self, sentences: Sequence[str]) -> list[str]:
        """Each sentence's translation, in input order.

        It is empty where it cannot be whole: for a blank sentence, one too long for the model,
        and one whose translation never ends or is plainly in another language.
        """
        from cmtrees.neural.encoders import length_batches

        limit = min(_MAX_SUBWORDS, self._tokenizer.model_max_length)
        encoded = {
            sentence: self._tokenizer.encode(self._prefix + sentence, verbose=False)
            for sentence in sentences
            if sentence.strip()
        }
        usable = [sentence for sentence, ids in encoded.items() if len(ids) <= limit]
        found: dict[str, str] = {}
        for batch in length_batches([len(encoded[s]) for s in usable], max_tokens=_BATCH_SUBWORDS):
            sources = [usable[index] for index in batch]
            found.update(zip(sources, self._decode([encoded[s] for s in sources]), strict=True))
        return [in_language(found.get(one, ""), one, self._language) for one in sentences]

    def _decode(self, batch: Sequence[list[int]]) -> list[str]:
        budgets = [min(3 * len(ids) + 10, _MAX_SUBWORDS) for ids in batch]
        inputs = self._tokenizer.pad({"input_ids": list(batch)}, return_tensors="pt")
        outputs = self._model.generate(
            **inputs.to(self._model.device),
            # The start token, the budget, and the end token that some models force at the limit.
            max_length=max(budgets) + 2,
            num_beams=1,
            do_sample=False,
            **self._forced,
        ).tolist()
        texts = self._tokenizer.batch_decode(outputs, skip_special_tokens=True)
        return [
            " ".join(text.split()) if self._tokenizer.eos_token_id in ids[1 : budget + 1] else ""
            for text, ids, budget in zip(texts, outputs, budgets, strict=True)
        ]


def load_translator(
    language: Language,
    model: str | os.PathLike[str] | None = None,
    *,
    device: str | None = None,
    into_english: bool = False,
) -> Translator:
    """A translator from English, or into it: a hub model or a folder, by default the profile's."""
    default = language.translator_into_english if into_english else language.translator
    name = default if model is None else str(model)
    if not name:
        raise CmtreesError(
            f"the {language.name} profile names no translation model. Name one, or a server, with "
            "--translator."
        )

    import torch
    from transformers import AutoModelForSeq2SeqLM

    from cmtrees.neural.devices import choose_device

    def load(**options: Any) -> tuple[Any, Any]:
        tokenizer = read_tokenizer(name, **options)
        return AutoModelForSeq2SeqLM.from_pretrained(
            name, dtype=torch.float32, **options
        ), tokenizer

    place = choose_device(device)
    network, tokenizer = from_hub("translation model", name, load)
    prefix = language.translator_into_english_prefix if into_english else language.translator_prefix
    # A profile's prompt is written for the profile's own model.
    if not prefix or (default and name != default):
        prefix = _task_prefix(network.config, name, language, into_english)
    target = _choose_languages(tokenizer, name, language, into_english)
    written = load_language("en") if into_english else language
    return Translator(network.to(place).eval(), tokenizer, written, prefix, target)


def _choose_languages(
    tokenizer: Any, name: str, language: Language, into_english: bool
) -> int | None:
    """Tell NLLB, M2M100 or mBART the source language, and give the token of the target."""
    if not hasattr(tokenizer, "src_lang"):
        return None
    known = {**tokenizer.get_vocab(), **getattr(tokenizer, "lang_token_to_id", {})}
    tokens = []
    for code, long_code in (("en", "eng_Latn"), (language.code, language.flores_code)):
        shape = re.compile(f"__{code}__|{code}_[A-Z]{{2}}|{long_code or '$^'}")
        if not (token := next(filter(shape.fullmatch, known), None)):
            raise CmtreesError(
                f"the model {name!r} has no token for the language {code}. Name another model, or "
                "for NLLB give the language's flores_code in its profile."
            )
        tokens.append(token)
    source, target = reversed(tokens) if into_english else tokens
    tokenizer.src_lang = source.strip("_")
    return known[target]


def _task_prefix(config: Any, name: str, language: Language, into_english: bool) -> str:
    """T5 lists the languages that it knows. Without a task's prefix it would write German."""
    tasks = getattr(config, "task_specific_params", None) or {}
    start = "translation_en_to_"
    known = {task.removeprefix(start): tasks[task] for task in tasks if task.startswith(start)}
    if into_english:
        task = tasks.get(f"translation_{language.code}_to_en", {})
        if known and not task:
            raise CmtreesError(
                f"the model {name!r} translates from English, not into it. Name another, or set "
                "translator_into_english and translator_into_english_prefix in the profile."
            )
        return task.get("prefix", "")
    if known and language.code not in known:
        raise CmtreesError(
            f"the model {name!r} translates into {', '.join(known)}, not {language.name}. "
            "Name another, or set translator and translator_prefix in the profile."
        )
    return known.get(language.code, {}).get("prefix", "")
