"""Teaching an uncased tokenizer the emoji and capitals that it would throw away."""

import unicodedata

import torch
from tokenizers import Regex, Tokenizer, normalizers
from transformers import PreTrainedModel

_SHOUT = "†"  # follows a word in capitals
_EMOJI_BLOCKS = (
    range(0x2600, 0x27C0),
    range(0x2B50, 0x2B56),
    range(0x1F300, 0x1F650),
    range(0x1F680, 0x1F700),
    range(0x1F900, 0x1FA00),
    range(0x1FA70, 0x1FB00),
)


def keep_emphasis(tokenizer: Tokenizer, model: PreTrainedModel) -> None:
    """Change both in place. A tokenizer that already keeps capitals or emoji is left to do so.

    The changes live in the tokenizer's own file, so analysis needs no code for them.
    """

    def ids(text: str) -> list[int]:
        return tokenizer.encode(text, add_special_tokens=False).ids

    steps = [normalizers.Replace(Regex("[‘’]"), "'"), normalizers.Replace(Regex("[“”]"), '"')]
    if ids("NO") == ids("no"):
        steps.append(normalizers.Replace(Regex(r"(?<=\p{Lu}\p{Lu})(?!\p{L})"), _SHOUT))
    tokenizer.normalizer = normalizers.Sequence([*steps, *filter(None, [tokenizer.normalizer])])

    unknown = ids("\N{EGYPTIAN HIEROGLYPH A001}")
    symbols = (chr(code) for block in _EMOJI_BLOCKS for code in block)
    names = {s: name for s in symbols if (name := unicodedata.name(s, "")) and ids(s) == unknown}
    if not names:
        return
    tokenizer.add_tokens(list(names))
    size = max(tokenizer.get_vocab_size(), model.config.vocab_size)
    table = model.resize_token_embeddings(size, mean_resizing=False).weight
    with torch.no_grad():  # an emoji starts as the mean of the words of its Unicode name
        for symbol, name in names.items():
            table[tokenizer.token_to_id(symbol)] = table[ids(name.lower())].mean(0)
