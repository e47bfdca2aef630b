"""Which checkpoints a run keeps."""

from pathlib import Path
from typing import Any

from pytorch_lightning.callbacks import ModelCheckpoint


class FolderCheckpoint(ModelCheckpoint):
    """Keeps one file, under a fixed name.

    Once a folder has moved, Lightning's own forgets the best score, and so would overwrite the best
    checkpoint with a worse one.
    """

    def __init__(self, path: Path, **kwargs: Any) -> None:
        super().__init__(path.parent, path.stem, enable_version_counter=False, **kwargs)

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        path, score = self.format_checkpoint_name({}), state_dict["best_model_score"]
        if score is not None and Path(path).exists():
            self.best_model_path = self.kth_best_model_path = path
            self.best_model_score = self.kth_value = score
            self.best_k_models = {path: score}
