"""Finding and loading a Hugging Face encoder, by name or folder."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tokenizers
import torch
import transformers

from emotrace.errors import EmotraceError


class Pretrained:
    """An encoder's files. `revision` changes whenever they do."""

    def __init__(self, name: str, revision: str | None = None) -> None:
        self.name, self._asked = name, revision
        self.config = self._load(transformers.AutoConfig.from_pretrained)
        folder = Path(self._load(transformers.utils.cached_file, filename="config.json")).parent
        self.revision = _stamp(folder) if Path(name).is_dir() else folder.name

    @property
    def longest_window(self) -> int:
        return min(getattr(self.config, "max_position_embeddings", 512), 512) - 4

    def tokenizer(self) -> tokenizers.Tokenizer:
        return self._load(transformers.AutoTokenizer.from_pretrained).backend_tokenizer

    def model(self, dtype: torch.dtype = torch.float32) -> Any:
        return self._load(transformers.AutoModel.from_pretrained, dtype=dtype, config=self.config)

    def _load(self, load: Callable[..., Any], **settings: Any) -> Any:
        try:
            return load(self.name, revision=self._asked, trust_remote_code=False, **settings)
        except (OSError, ValueError) as error:
            reason = str(error).splitlines()[0]
            raise EmotraceError(f"cannot load the encoder {self.name!r}: {reason}") from None


def _stamp(folder: Path) -> str:
    files = sorted(path for path in folder.iterdir() if path.is_file())
    state = [(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return hashlib.sha256(repr(state).encode()).hexdigest()
