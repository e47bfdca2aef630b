"""`python -m datamodules.hindi_encoder FOLDER`: an English encoder with Hindi words added.

A multilingual encoder would be twice as slow, and hardly knows romanised Hindi. Here each Hindi
word, in either script, becomes one token that starts as the embedding of its English meaning: its
gloss if the glossary has one, and otherwise the English words that LaBSE puts nearest to it.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import torch
from tokenizers import Regex, Tokenizer, normalizers
from torch import Tensor
from torch.nn.functional import normalize
from transformers import PreTrainedTokenizerFast

from datamodules import hindi
from datamodules.chats import conversations
from datamodules.corpus import Corpus
from datamodules.ediref import MasacErc
from datamodules.everyday import EverydayEnglish, EverydayHindi, EverydayHinglish
from datamodules.last_turns import EmoSen
from datamodules.sentences import GoEmotions
from emotrace.training.encoders.frozen import EncoderSpec, FrozenEncoder
from emotrace.training.encoders.pretrained import Pretrained

_NEIGHBOURS, _SHARPNESS = 6, 25
_WORD = re.compile(f"[a-z]+|{hindi.DEVANAGARI.pattern}")
# BERT's own accent stripping would take Hindi's vowel signs too.
_MARKS = r"[\x{300}-\x{36f}\x{93c}\x{fe0e}\x{fe0f}]"
# A stretched letter becomes one, or two where English doubles it: "goood", "sweeet", "missss".
_STRETCH = r"oo\Ko+(?=[dlkmn]\b)|ee\Ke+(?=[tdpkln]\b)|([ls])\1\K\1+|([a-z])\K\2{2,}"


def _counts(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in _WORD.findall(hindi.folded(text)))


def _texts(*corpora: Corpus) -> set[str]:
    return {text for each in corpora for record in each.official("train") for text in record.texts}


def meanings(tokenizer: Tokenizer, table: Tensor, aligner: str) -> dict[str, Tensor]:
    """The embedding of each new token."""
    known = tokenizer.get_vocab()
    talk = {text for _, turns in conversations("topical_chat") for _, text in turns}
    english = _counts(_texts(GoEmotions(), EverydayEnglish()) | talk)
    used = _counts(_texts(EverydayHindi(), EverydayHinglish(), MasacErc(), EmoSen()))

    def spelt(text: str) -> Tensor:
        return table[tokenizer.encode(text, add_special_tokens=False).ids].mean(0)

    words = sorted({w for _, w, _ in hindi.dakshina()} | {w for w in used if not w.isascii()})
    targets = sorted(word for word, count in english.items() if count > 1 and word in known)
    encoder = FrozenEncoder(EncoderSpec(aligner), "mean")
    ours, theirs = (normalize(each - each.mean(0)) for each in map(encoder, (words, targets)))
    closeness, nearest = (ours @ theirs.T).topk(_NEIGHBOURS)
    rows = table[[known[word] for word in targets]][nearest]
    found = dict(
        zip(words, ((_SHARPNESS * closeness).softmax(1)[..., None] * rows).sum(1), strict=True)
    )
    for gloss, spellings in reversed(list(hindi.glossary())):  # the commonest sense comes first
        found |= dict.fromkeys(filter(_WORD.fullmatch, spellings), spelt(gloss))

    # WordPiece takes the longest token that begins a word, so one could capture English words.
    beginnings = {w[:end] for w in english if w not in known for end in range(2, len(w) + 1)}
    for roman, word, count in sorted(hindi.dakshina(), key=lambda entry: -entry[2]):
        if (used[roman] or count > 2) and roman not in beginnings:
            found.setdefault(roman, found[word])
    length = rows.norm(dim=-1).mean()
    added = {
        word: length * normalize(vector, dim=0)
        for word, vector in found.items()
        if (word not in known and english[word] < 3) or not word.isascii()
    }
    letters = (prefix + chr(code) for code in range(0x900, 0x980) for prefix in ("", "##"))
    return {letter: table.mean(0) for letter in letters if letter not in known} | added


def build(folder: Path, base: str, aligner: str) -> None:
    pretrained = Pretrained(base)
    model, tokenizer = pretrained.model().requires_grad_(False), pretrained.tokenizer()
    tokenizer.no_padding()
    added = meanings(tokenizer, model.get_input_embeddings().weight, aligner)
    tokenizer.normalizer = normalizers.Sequence(
        [
            normalizers.BertNormalizer(strip_accents=False),
            normalizers.NFD(),
            normalizers.Replace(Regex(f"{_MARKS}|{_STRETCH}"), ""),
        ]
    )
    content = json.loads(tokenizer.to_str())
    vocabulary = content["model"]["vocab"]
    rows = [vocabulary.setdefault(word, len(vocabulary)) for word in added]
    table = model.resize_token_embeddings(len(vocabulary), mean_resizing=False).weight
    table.data[rows] = torch.stack(list(added.values()))
    model.config.origin = f"{base}, with Hindi words added"  # for a bundle's manifest
    model.save_pretrained(folder)
    extended = Tokenizer.from_str(json.dumps(content))
    PreTrainedTokenizerFast(tokenizer_object=extended).save_pretrained(folder)


def main() -> None:
    parser = argparse.ArgumentParser("python -m datamodules.hindi_encoder")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--base", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--aligner", default="sentence-transformers/LaBSE")
    build(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
