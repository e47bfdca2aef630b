"""Finding and loading a Hugging Face encoder, by name or folder."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tokenizers
import torch
import transformers

from emotrace.errors import EmotraceError


class Pretrained:
    """An encoder's files. `revision` changes whenever they do."""

    def __init__(self, name: str, revision: str | None = None) -> None:
        self.name = name
        self._asked = revision
        with self._loading():
            folder = Path(
                str(transformers.utils.cached_file(name, "config.json", revision=revision))
            )
            self.config = transformers.AutoConfig.from_pretrained(
                folder.parent, trust_remote_code=False
            )
        self.revision = _stamp(folder.parent) if Path(name).is_dir() else folder.parent.name

    @property
    def longest_window(self) -> int:
        return min(getattr(self.config, "max_position_embeddings", 512), 512) - 4

    def tokenizer(self) -> tokenizers.Tokenizer:
        with self._loading():
            loaded: Any = transformers.AutoTokenizer.from_pretrained(
                self.name, revision=self._asked, trust_remote_code=False
            )
        return loaded.backend_tokenizer

    def model(self, dtype: torch.dtype = torch.float32) -> Any:
        with self._loading():
            return transformers.AutoModel.from_pretrained(
                self.name,
                revision=self._asked,
                dtype=dtype,
                config=self.config,
                trust_remote_code=False,
            )

    @contextmanager
    def _loading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            reason = str(error).splitlines()[0]
            raise EmotraceError(f"cannot load the encoder {self.name!r}: {reason}") from None


def _stamp(folder: Path) -> str:
    files = sorted(path for path in folder.iterdir() if path.is_file())
    state = [(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return hashlib.sha256(repr(state).encode()).hexdigest()
